/** A knockout's draw, from left to right. */

/** @import { TournamentTable } from "messages" */
/** @import { Followed } from "./followed.js" */
import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { raceLink, seatRows } from "./tables.js";
import { roundName } from "./words.js";

/**
 * @param {Followed} followed
 * @param {string | null} casterKey Null for a bracket without links.
 */
export function bracket(followed, casterKey) {
  const attributes = { class: "cup-bracket", role: "group", "aria-label": "Bracket", tabindex: 0 };
  const element = h("div", attributes);
  /** @type {HTMLElement[][]} */
  let columns = [];

  /** @param {number} first The earliest round to show. */
  function show(first) {
    const { tournament } = followed;
    redraw(element, [first, tournament.rounds], () => {
      columns = Array.from({ length: tournament.rounds - first + 1 }, (_, index) =>
        Array.from({ length: 2 ** (tournament.rounds - first - index) }, () => h("a")),
      );
      return columns.map((boxes, index) =>
        h(
          "section",
          {},
          h("h3", { class: "eyebrow" }, roundName(tournament, first + index)),
          h(
            "ol",
            {},
            boxes.map((box) => h("li", {}, box)),
          ),
        ),
      );
    });
    for (const [index, boxes] of columns.entries()) {
      const [tables, before] = [first + index, first + index - 1].map((round) =>
        round >= first ? followed.tables(round) : [],
      );
      for (const [place, box] of boxes.entries()) {
        update(box, tables[place], before.slice(2 * place, 2 * place + 2));
      }
    }
  }

  /**
   * @param {HTMLElement} box
   * @param {TournamentTable | undefined} table
   * @param {TournamentTable[]} feeders
   */
  function update(box, table, feeders) {
    const through = [0, 1].map((side) => feeders[side]?.seats.find(({ points }) => points)?.id);
    const players = (table?.seats.map(({ id }) => id) ?? through).map(
      (id) => id && followed.player(id),
    );
    const waiting = () =>
      players.map((player) => h("li", {}, player ? playerName(player, { link: false }) : "…"));
    redraw(box, [table, players], () =>
      h("ul", { class: "cup-seats" }, table ? seatRows(followed, table) : waiting()),
    );
    if (table?.race && casterKey !== null)
      box.setAttribute("href", raceLink(table, casterKey).href);
  }

  return { element, show };
}
