/** Pictures come many times a second. A part that is left alone keeps its clicks and its typing. */

/** @import { Child } from "../../ui/dom.js" */
import { fill } from "../../ui/dom.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fill an element afresh, unless what it depends on is as it was the last time.
 * @param {HTMLElement} element It is hidden while it is empty.
 * @param {unknown} basis
 * @param {() => Child} draw
 */
export function redraw(element, basis, draw) {
  const text = JSON.stringify(basis) ?? "";
  if (drawn.get(element) === text) return;
  drawn.set(element, text);
  fill(element, draw());
  element.hidden = !element.hasChildNodes();
}
