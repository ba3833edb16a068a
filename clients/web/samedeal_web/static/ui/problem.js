/** A page that could not be shown, and why. */

import { refused } from "../shell/server.js";
import { h } from "./dom.js";
import { sentence } from "./format.js";

/**
 * @param {string} title
 * @param {string} detail
 */
export function problem(title, detail) {
  return h(
    "div",
    { class: "page narrow empty" },
    h("h1", {}, title),
    h("p", {}, detail),
    h("a", { class: "button primary", href: "/" }, "Go home"),
  );
}

export function newerGame() {
  return problem("This game is newer than this page", "Reload the page to see it.");
}

/** @param {unknown} error */
export function explain(error) {
  if (refused(error)) {
    const title = error.code === "not_found" ? "Nothing here" : "That did not work";
    return problem(title, sentence(error.message));
  }
  reportError(error);
  return problem("Something went wrong", "Reload the page to try again.");
}
