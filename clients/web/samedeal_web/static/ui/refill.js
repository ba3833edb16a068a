/** Live parts of a page. A control that is replaced between a press and its release loses the click. */

/** @import { Child } from "./dom.js" */
import { fill } from "./dom.js";

const UNTIL_THE_CLICK = 50;

/** @type {Map<Element, () => Child>} */
const waiting = new Map();
/** @type {Node | null} */
let pressed = null;
let releasing = 0;

/**
 * Fill an element afresh: now, or once the press that is on it has ended.
 * @param {Element} parent
 * @param {() => Child} draw
 */
export function refill(parent, draw) {
  waiting.delete(parent);
  if (parent.contains(pressed)) waiting.set(parent, draw);
  else fill(parent, draw());
}

function release() {
  pressed = null;
  for (const [parent, draw] of waiting) refill(parent, draw);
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
