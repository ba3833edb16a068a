/** Players in order, large enough for a stream. */

import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/players.js";

/**
 * @typedef {object} Row
 * @property {{ id: string, name: string, bot?: boolean }} player
 * @property {number} [place]
 * @property {string} [score]
 * @property {boolean} [out]
 */

export const ROWS = 10;
/** The width of a bot's badge, in ems of its name. */
const BADGE = 2;
const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));

/** @param {Row["player"]} player */
export function fittedName(player) {
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  const ems = ruler.measureText(player.name).width / 100 + (player.bot ? BADGE : 0);
  const style = { "--ems": String(ems) };
  return h("span", { class: "cast-name", style }, playerName(player, { link: false }));
}

/**
 * @param {Row[]} rows
 * @param {number} total How many players there are.
 */
export function ranking(rows, total) {
  const shown = rows.slice(0, ROWS);
  const row = (/** @type {Row} */ { player, place, score, out }) =>
    h(
      "li",
      { class: out ? "out" : null },
      place && h("span", { class: "cast-place number" }, place),
      fittedName(player),
      score && h("strong", { class: "number" }, score),
    );
  const others = total - shown.length;
  return (
    shown.length > 0 &&
    h(
      "ol",
      { class: "cast-ranking" },
      shown.map(row),
      others > 0 && h("li", { class: "cast-others" }, `and ${others} more`),
    )
  );
}
