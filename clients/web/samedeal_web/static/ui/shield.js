/**
 * The second half of a double tap does nothing. The first may have drawn another button, a dialog
 * or a whole page under the finger, so it is the place that is covered, and not the control.
 */

import { h } from "./dom.js";

/** Milliseconds. Systems allow a double click 500, and a thumb is slower. */
export const DOUBLE_TAP = 750;

let last = { x: 0, y: 0, time: -Infinity };

/** Cover the place of the last tap, for as long as another could be its second half. */
export function shieldTap() {
  const left = last.time + DOUBLE_TAP - performance.now();
  if (left <= 0) return;
  const style = { left: `${last.x}px`, top: `${last.y}px` };
  // Only what is inside an open dialog can be tapped, and the dialog may close meanwhile.
  for (const host of [document.body, ...document.querySelectorAll("dialog[open]")]) {
    const shield = h("div", { class: "tap-shield", style, onmousedown: keepFocus });
    host.append(shield);
    setTimeout(() => shield.remove(), left);
  }
}

/**
 * Enter, held down, presses a button over and over.
 * @param {KeyboardEvent} event
 */
export function ignoreHeldEnter(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

/** @param {Event} event */
function keepFocus(event) {
  event.preventDefault();
}

/** @param {PointerEvent} event */
function note({ clientX, clientY }) {
  last = { x: clientX, y: clientY, time: performance.now() };
}

addEventListener("submit", shieldTap, { capture: true });
addEventListener("pointerdown", note, { capture: true });
addEventListener("pointerup", note, { capture: true });
