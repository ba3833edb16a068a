/** The turning points above a replay's slider. */

import { h } from "../../ui/dom.js";
import { seatColour } from "../../ui/players.js";

/** @typedef {{ id: string, seat: number, label: string, at: number, onclick: () => void }} Mark */

/** Pixels from one mark to the next, at the least. */
const APART = 26;

/**
 * Each is as near to its moment as it can be without covering another, at any width.
 * @param {Mark[]} marks `at` is a share of the timeline.
 */
export function markButtons(marks) {
  const inOrder = marks.toSorted((a, b) => a.at - b.at);
  return inOrder.map(({ id, seat, label, onclick }, index) => {
    const clearOf = inOrder
      .slice(0, index + 1)
      .map(({ at }, earlier) => `${(at * 100).toFixed(2)}% + ${(index - earlier) * APART}px`);
    const latest = `100% - ${(inOrder.length - 1 - index) * APART}px`;
    const style = { "--colour": seatColour(seat), left: `min(max(${clearOf.join()}), ${latest})` };
    return h("button", { "aria-label": label, title: label, "data-key": id, style, onclick }, "!");
  });
}
