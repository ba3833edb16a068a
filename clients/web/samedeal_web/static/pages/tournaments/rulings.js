/** The results that the organiser has set, for everyone to read. */

/** @import { TournamentTable } from "messages" */
/** @import { Followed } from "./followed.js" */
import { h } from "../../ui/dom.js";
import { formatScore } from "../../ui/format.js";
import { redraw } from "../../ui/redraw.js";
import { tableName } from "./progress.js";
import { shapeOf, shareOf } from "./words.js";

/** @param {Followed} followed */
export function rulingsPanel(followed) {
  const element = h("section", { class: "note", "aria-label": "Results set by the organiser" });

  function show() {
    const { format, rulings, excerpt } = followed.tournament;
    const lines = rulings.map(({ round, table, note }, index) => {
      const newest = !rulings.slice(index + 1).some((r) => r.round === round && r.table === table);
      // A large field would all fetch the round at once. Its tables show what was changed.
      const tables =
        newest && !excerpt ? followed.round(round, {}, format === "arena")?.tables : [];
      const ruled = tables?.find((each) => each.table === table && each.note === note);
      return { round, table, note, outcome: ruled ? outcomeOf(followed, ruled) : "" };
    });
    redraw(element, lines, () => [
      lines.map(({ round, table, note, outcome }) =>
        h(
          "p",
          {},
          h(
            "strong",
            {},
            `${tableName(followed.tournament, round, table)}, set by the organiser: `,
          ),
          h("q", {}, h("bdi", {}, note)),
          outcome && [" ", h("bdi", {}, outcome)],
        ),
      ),
      lines.length > 0 && h("p", {}, "Ratings and leaderboards follow the races as played."),
    ]);
  }

  return { element, show };
}

/**
 * @param {Followed} followed
 * @param {TournamentTable} table
 */
function outcomeOf(followed, { seats }) {
  const { tournament } = followed;
  if (shapeOf(tournament) !== "field") {
    const winner = seats.find((seat) => shareOf(seat, seats) === 1);
    if (winner) return `${followed.player(winner.id).name} wins.`;
    return seats[0].points ? "A draw." : "Both lose.";
  }
  const written = (/** @type {number | null} */ value) => formatScore(tournament.mode, value ?? 0);
  return seats
    .filter(({ score, points }) => score !== points)
    .map(
      ({ id, score, points }) =>
        `${followed.player(id).name} has ${written(points)} in place of ${written(score)}.`,
    )
    .join(" ");
}
