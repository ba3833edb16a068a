/** A knockout's draw, from left to right. */

/** @import { TournamentTable } from "messages" */
/** @import { Followed } from "./followed.js" */
import { h } from "../../ui/dom.js";
import { pageOf } from "../../ui/pager.js";
import { playerName } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { roundName } from "./progress.js";
import { raceLink, seatRows } from "./tables.js";

/** The most rounds in a large field's bracket, which so begins with 8 tables. */
export const DEPTH = 4;
export const SECTION = 2 ** (DEPTH - 1);

/**
 * A large field's early rounds are shown a section at a time.
 * @param {Followed} followed
 * @param {string | null} casterKey Null for a bracket without links.
 */
export function bracket(followed, casterKey) {
  const attributes = { class: "cup-bracket", role: "group", "aria-label": "Bracket", tabindex: 0 };
  const element = h("div", attributes);
  /** @type {HTMLElement[][]} */
  let columns = [];

  /**
   * @param {number} first The earliest round to show.
   * @param {number} [within] A table of that round, counted from 0, whose section to show.
   */
  function show(first, within = 0) {
    const { tournament } = followed;
    const depth = Math.min(DEPTH, tournament.rounds - first + 1);
    const section = first + depth > tournament.rounds ? 0 : Math.floor(within / SECTION);
    redraw(element, [first, tournament.rounds], () => {
      columns = Array.from({ length: depth }, (_, index) =>
        Array.from({ length: 2 ** (depth - index - 1) }, () => h("a")),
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
    /** @type {(TournamentTable | undefined)[]} */
    let before = [];
    for (const [index, boxes] of columns.entries()) {
      const offset = section * boxes.length;
      const known = followed.round(first + index, pageOf(SECTION, offset))?.tables ?? [];
      const tables = boxes.map((_, place) =>
        known.find(({ table }) => table === offset + place + 1),
      );
      for (const [place, box] of boxes.entries()) {
        update(box, tables[place], before.slice(2 * place, 2 * place + 2));
      }
      before = tables;
    }
  }

  /**
   * @param {HTMLElement} box
   * @param {TournamentTable | undefined} table
   * @param {(TournamentTable | undefined)[]} feeders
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
    else box.removeAttribute("href");
  }

  return { element, show };
}
