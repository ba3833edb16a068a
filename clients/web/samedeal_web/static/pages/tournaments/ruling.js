/** The organiser sets a table's result. */

/** @import { TournamentTable } from "messages" */
/** @import { Followed } from "./followed.js" */
import { aboutMode } from "../../games/index.js";
import { server } from "../../shell/server.js";
import { dropdown, field } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { attempt } from "../../ui/toast.js";

/** @typedef {{ controls: HTMLElement[], points: () => Record<string, number> }} Choice */

/**
 * @param {Followed} followed
 * @param {number} round
 * @param {TournamentTable} table
 */
export function canRule({ organising, tournament }, round, table) {
  const open = { swiss: true, series: table.decided, knockout: round === tournament.round };
  return organising && !!table.race && tournament.phase !== "cancelled" && open[tournament.format];
}

/**
 * @param {Followed} followed
 * @param {number} round
 * @param {number} table
 */
export function askForRuling(followed, round, table) {
  const choose = followed.tournament.format === "series" ? oneScore : oneWinner;
  const { controls, points } = choose(followed, followed.tables(round)[table - 1]);
  const note = h("input", { required: true, maxlength: 200 });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const ruling = { tournament: followed.code, round, table, points: points(), note: note.value };
    attempt(() => server.ask({ type: "set_result", ...ruling }).then(() => dialog.close()));
  };
  const dialog = openDialog(
    `Round ${round}, table ${table}`,
    h(
      "form",
      { class: "stack", onsubmit },
      controls,
      field("Reason", note, "Everyone will see this."),
      h("button", { class: "button primary" }, "Set the result"),
    ),
  );
}

/**
 * @param {Followed} followed
 * @param {TournamentTable} table
 * @returns {Choice}
 */
function oneWinner(followed, { seats }) {
  const [one, other] = seats.map(({ id }) => followed.player(id));
  /** @type {[number[], string][]} */
  const results = [
    [[1, 0], `${one.name} wins`],
    [[0, 1], `${other.name} wins`],
  ];
  if (followed.tournament.format === "swiss") {
    results.push([[0.5, 0.5], "A draw"], [[0, 0], "Both lose"]);
  }
  let chosen = results[0][0];
  return {
    controls: [dropdown("Result", results, chosen, (result) => (chosen = result))],
    points: () => ({ [one.id]: chosen[0], [other.id]: chosen[1] }),
  };
}

/**
 * @param {Followed} followed
 * @param {TournamentTable} table
 * @returns {Choice}
 */
function oneScore(followed, { seats }) {
  const { opening: min, winning: max } = aboutMode(followed.tournament.mode);
  /** @type {[(typeof seats)[number], string][]} */
  const options = seats.map((seat) => [seat, followed.player(seat.id).name]);
  options.sort((a, b) => a[1].localeCompare(b[1]));
  let chosen = options[0][0];
  const score = h("input", { type: "number", required: true, min, max, value: chosen.points });
  const player = dropdown("Player", options, chosen, (seat) => {
    chosen = seat;
    score.value = String(seat.points);
  });
  return {
    controls: [player, field("Score", score)],
    points: () => ({ [chosen.id]: score.valueAsNumber }),
  };
}
