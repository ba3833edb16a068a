/** Ratings, days and players' tags, as these pages write them. */

/** @import { ModeName } from "../../games/mode.js" */
import { aboutMode, MODES } from "../../games/index.js";
import { h } from "../../ui/dom.js";
import { formatClock } from "../../ui/format.js";

export const MODE_NAMES = /** @type {ModeName[]} */ (Object.keys(MODES));

/**
 * @param {ModeName[]} [modes]
 * @returns {[ModeName, string][]}
 */
export function modeOptions(modes = MODE_NAMES) {
  return modes.map((mode) => [mode, aboutMode(mode).title]);
}

/**
 * @param {number} points
 * @param {boolean} provisional
 */
export function rating(points, provisional) {
  const mark = h(
    "span",
    { class: "muted", title: "Provisional" },
    h("span", { "aria-hidden": true }, "?"),
    h("span", { class: "sr-only" }, " (provisional)"),
  );
  return h("span", { class: "number" }, points, provisional && mark);
}

/**
 * The end of a player's id, which tells two of one name apart.
 * @param {string} id
 */
export function tag(id) {
  return h("span", { class: "ladder-tag" }, `#${id.slice(-6)}`);
}

/**
 * To a tenth of a second, since times break ties.
 * @param {number} milliseconds
 */
export function exactClock(milliseconds) {
  return `${formatClock(milliseconds)}.${Math.floor((milliseconds % 1000) / 100)}`;
}
