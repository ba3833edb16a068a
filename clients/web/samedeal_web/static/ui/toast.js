/** Passing remarks: seen and heard, or for screen readers alone. */

import { refused } from "../shell/server.js";
import { byId, h } from "./dom.js";
import { sentence } from "./format.js";

/** @param {string} text */
export function toast(text) {
  const note = h("p", { class: "toast" }, text);
  // Everything outside an open dialog is dimmed, and hidden from screen readers.
  const inDialog = [...document.querySelectorAll("dialog[open] > .toasts")].at(-1);
  (inDialog ?? byId("toasts")).replaceChildren(note);
  setTimeout(() => note.remove(), 2000 + 50 * text.length);
}

/** @param {string} text */
export function announce(text) {
  const line = h("p", {}, text);
  byId("announcer").append(line);
  setTimeout(() => line.remove(), 5000);
}

/**
 * Do something that the server may refuse, and show the reason if it does.
 * @template T
 * @param {() => T | Promise<T>} task
 * @returns {Promise<T | undefined>}
 */
export async function attempt(task) {
  try {
    return await task();
  } catch (error) {
    if (!refused(error)) throw error;
    toast(sentence(error.message));
  }
}
