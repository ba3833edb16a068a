/** The organiser sets a table's result. */

/** @import { TableSeat, TournamentTable } from "messages" */
/** @import { Followed } from "./followed.js" */
import { aboutMode } from "../../games/index.js";
import { server } from "../../shell/server.js";
import { dropdown, field, numberInput } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { Pager } from "../../ui/pager.js";
import { attempt } from "../../ui/toast.js";
import { tableName } from "./progress.js";
import { shapeOf, shareOf } from "./words.js";

const CHOICES = 20;

/** @typedef {{ controls: HTMLElement[], points: () => Record<string, number> }} Choice */

/**
 * @param {Followed} followed
 * @param {number} round
 * @param {TournamentTable} table
 */
export function canRule({ organising, tournament }, round, table) {
  const open = { pairs: true, field: table.decided, bracket: round === tournament.round };
  return (
    organising && !!table.race && tournament.phase !== "cancelled" && open[shapeOf(tournament)]
  );
}

/**
 * @param {Followed} followed
 * @param {number} round
 * @param {TournamentTable} shown
 */
export function askForRuling(followed, round, shown) {
  const { table } = shown;
  const { controls, points } =
    shapeOf(followed.tournament) === "field"
      ? oneScore(followed, round, shown)
      : oneWinner(followed, shown);
  const note = h("input", { required: true, maxlength: 200 });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const ruling = { tournament: followed.code, round, table, points: points(), note: note.value };
    attempt(() => server.ask({ type: "set_result", ...ruling }).then(() => dialog.close()));
  };
  const dialog = openDialog(
    tableName(followed.tournament, round, table),
    h(
      "form",
      { class: "stack", onsubmit },
      controls,
      field("Reason", note, "Everyone will see this. Ratings follow the race as played."),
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
  if (shapeOf(followed.tournament) === "pairs") {
    results.push([[0.5, 0.5], "A draw"], [[0, 0], "Both lose"]);
  }
  const present = results.find(([points]) =>
    points.every((n, seat) => n === shareOf(seats[seat], seats)),
  );
  let [chosen] = present ?? results[0];
  return {
    controls: [dropdown("Result", results, chosen, (result) => (chosen = result))],
    points: () => ({ [one.id]: chosen[0], [other.id]: chosen[1] }),
  };
}

/**
 * @param {Followed} followed
 * @param {number} round
 * @param {TournamentTable} table
 * @returns {Choice}
 */
function oneScore(followed, round, table) {
  const { opening: min, winning: max } = aboutMode(followed.tournament.mode);
  const score = numberInput({ min, max });
  const players = h("div");
  let [chosen] = table.seats;

  /** @param {TableSeat} seat */
  function choose(seat) {
    chosen = seat;
    score.value = String(seat.points);
    score.setCustomValidity("");
  }

  /** @param {TournamentTable} table */
  function offer({ seats, excerpt }) {
    /** @type {[TableSeat, string][]} */
    const options = pager.rows(seats, excerpt).map((seat) => [seat, followed.player(seat.id).name]);
    options.sort((a, b) => a[1].localeCompare(b[1]));
    pager.show(excerpt);
    if (options.length === 0) return;
    choose((options.find(([{ score, points }]) => score !== points) ?? options[0])[0]);
    fill(players, dropdown("Player", options, chosen, choose));
  }

  const turn = async () => offer((await followed.fetch(round, pager.window)).tables[0]);
  const pager = new Pager(CHOICES, () => attempt(turn));
  if (table.excerpt) attempt(turn);
  else offer(table);
  return {
    controls: [pager.element, players, field("Score", score)],
    points: () => ({ [chosen.id]: score.valueAsNumber }),
  };
}
