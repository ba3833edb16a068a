/**
 * Live parts of a page. Pictures come many times a second, and a control that is replaced loses its
 * typing, and the click that is on it.
 */

/** @import { Child } from "./dom.js" */
import { fill } from "./dom.js";

const UNTIL_THE_CLICK = 50;

/** @type {WeakMap<HTMLElement, string>} */
const drawn = new WeakMap();
/** @type {Map<HTMLElement, () => Child>} */
const waiting = new Map();
/** @type {Node | null} */
let pressed = null;
let releasing = 0;

/**
 * Fill an element afresh if what it shows has changed: now, or once the press on it has ended.
 * @param {HTMLElement} element It is hidden while it is empty.
 * @param {unknown} basis All that the drawing depends on.
 * @param {() => Child} draw
 */
export function redraw(element, basis, draw) {
  const text = JSON.stringify(basis) ?? "";
  if (drawn.get(element) === text) return;
  drawn.set(element, text);
  waiting.set(element, draw);
  if (!element.contains(pressed)) drawNow(element);
}

/** @param {HTMLElement} element */
function drawNow(element) {
  const draw = waiting.get(element);
  waiting.delete(element);
  fill(element, draw?.());
  element.hidden = !element.hasChildNodes();
}

function release() {
  pressed = null;
  for (const element of waiting.keys()) drawNow(element);
}

addEventListener("pointerdown", ({ button, target }) => {
  if (button !== 0) return;
  clearTimeout(releasing);
  pressed = target instanceof Node ? target : null;
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    releasing = setTimeout(release, UNTIL_THE_CLICK);
  });
}
