/** On a result: where the reader stands in its tournament, and what they can do about it. */

/** @import { Standing, Tournament } from "messages" */
import { pauseButton, streakInWords, waitInWords } from "../pages/tournaments/arena.js";
import { rowOf, sequelOf, sidelined } from "../pages/tournaments/place.js";
import { fieldSize } from "../pages/tournaments/words.js";
import { server } from "../shell/server.js";
import { h } from "../ui/dom.js";
import { formatScore, ordinal, plural } from "../ui/format.js";
import { redraw } from "../ui/redraw.js";
import { nextRound } from "./next-round.js";

/**
 * @param {string} race
 * @param {string} tournament
 * @param {AbortSignal} signal
 * @param {(league: Tournament) => Node[]} [nextAttempt] Offers a league's open round.
 */
export function tournamentPlace(race, tournament, signal, nextAttempt) {
  const [place, steps] = [
    h("p", { role: "status", hidden: true }),
    h("div", { class: "stack tight place-steps", hidden: true }),
  ];
  /** @type {number | null} What this race earned the reader in an arena. */
  let earned = null;
  server.on(
    "tournament_round",
    ({ tables }) => {
      const own = tables
        .find((table) => table.race === race)
        ?.seats.find(({ id }) => id === server.me.id);
      earned = own?.points ?? earned;
    },
    signal,
  );

  /** @param {Tournament} state */
  function show(state) {
    const { format, phase, open } = state;
    const row = phase === "running" && !sidelined(state) ? rowOf(state) : undefined;
    const worth = format === "arena" && earned ? `+${plural(earned, "point")}. ` : "";
    const standing = row ? placeInWords(state, row) : "";
    redraw(place, [worth, standing], () => [worth !== "" && h("strong", {}, worth), standing]);
    const sequel = sequelOf(state);
    const wait = row && format === "arena" && waitInWords(state);
    redraw(steps, [sequel, wait, row?.to_play && state.challenge], () => [
      sequel && h("p", {}, `${sequel.news} `, h("a", { href: sequel.href }, sequel.words)),
      wait && open && [h("p", {}, wait), pauseButton(tournament)],
      row?.to_play && nextAttempt?.(state),
    ]);
  }

  return [place, nextRound(tournament, signal, { also: show }), steps];
}

/**
 * @param {Tournament} state
 * @param {Standing} row
 */
function placeInWords(state, row) {
  const place = `You are ${ordinal(row.rank)} of ${fieldSize(state)}`;
  const uncounted = state.open && !row.to_play && row.scores?.at(-1) === null;
  if (state.format === "league" && !uncounted)
    return `${place} in the league, with ${formatScore(state.mode, row.points)}.`;
  if (state.format !== "arena") return "";
  return `${place}, with ${plural(row.points, "point")}. ${streakInWords(state, row)}`.trim();
}
