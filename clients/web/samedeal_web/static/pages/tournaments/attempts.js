/** The attempts at one round of a league. */

/** @import { TournamentRound, TournamentTable } from "messages" */
/** @import { Followed } from "./followed.js" */
import { action } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { redraw } from "../../ui/redraw.js";
import { askForRuling, canRule } from "./ruling.js";
import { seatRows } from "./tables.js";

/** @param {Followed} followed */
export function attemptList(followed) {
  const [list, onward] = [h("div", { class: "cup-attempts" }), h("p")];

  /**
   * @param {TournamentRound} round
   * @param {TournamentTable[]} tables
   */
  function show({ round, challenge, excerpt }, tables) {
    const { tournament, organising } = followed;
    const closed = round < tournament.round || !tournament.open;
    const players = tables.map(({ seats }) => followed.player(seats[0].id));
    redraw(list, [round, tables, players, organising, closed], () =>
      (excerpt?.total ?? tables.length) > 0
        ? tables.map((table) => row(round, table))
        : h("p", { class: "muted" }, closed ? "Nobody played it." : "Nobody has played it yet."),
    );
    const words = `Round ${round}: ${closed ? "replays, analysis and practice" : "places and score lines"}`;
    redraw(
      onward,
      [challenge, words],
      () => challenge && h("a", { href: `/c/${challenge}` }, words),
    );
  }

  /**
   * @param {number} round
   * @param {TournamentTable} table
   */
  function row(round, table) {
    const { name } = followed.player(table.seats[0].id);
    const named = { "aria-label": `Set result of ${name}`, "data-key": `rule ${table.table}` };
    return h(
      "div",
      {},
      h("ul", { class: "cup-seats" }, seatRows(followed, table)),
      !table.decided && h("span", { class: "badge live" }, "live"),
      canRule(followed, round, table) &&
        action("Set result", () => askForRuling(followed, round, table), {
          class: "button quiet small",
          ...named,
        }),
      table.note &&
        h("p", { class: "note small" }, "Set by the organiser: ", h("bdi", {}, table.note)),
    );
  }

  return { element: h("div", { class: "stack tight" }, list, onward), show };
}
