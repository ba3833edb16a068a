/** Short rules for each game, and the keys. */

/** @import { Mode } from "../ui/format.js" */
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { MODES } from "../ui/format.js";

/** @param {string} gaps */
const acesUp = (gaps) => [
  "Discard a column's top card when a higher card of its suit is on top of another. Aces are high.",
  `${gaps} may move to an empty column.`,
  "The stock deals four more cards, one to each column.",
  "Each discard scores 1. You win when only the four Aces are left, one in each column.",
];

/** @param {string} stock */
const vegas = (stock) => [
  "Build the four foundations by suit, from Ace up to King.",
  "Build the columns downwards, red on black and black on red. Only a King fills an empty column.",
  stock,
  "A deal costs $52 and each card on a foundation pays $5. The dollars are pretend: they only keep score.",
];

/** @type {Record<Mode, string[]>} */
const RULES = {
  "aces-up": acesUp("Any top card"),
  "aces-up-strict": acesUp("Only an Ace"),
  "vegas-3": vegas("The stock turns three cards at a time, and you may go through it three times."),
  "vegas-1": vegas("The stock turns one card at a time, and you may go through it once."),
};

const KEYS = [
  ["← → ↑ ↓", "Move between piles and cards"],
  ["Enter", "Play the obvious move"],
  ["Space", "Pick up, or put down"],
  ["1–7, W", "Play a column or the waste, or put down there"],
  ["F, X", "To the foundation, or the discards"],
  ["D", "Draw or deal"],
  ["U, H, A, C", "Undo, hint, auto-finish, cash in"],
];

/** @param {Mode} mode */
export function rulesList(mode) {
  return h(
    "ul",
    { class: "rules" },
    RULES[mode].map((rule) => h("li", {}, rule)),
  );
}

/** @param {Mode} mode */
export function showRules(mode) {
  openDialog(
    MODES[mode].title,
    rulesList(mode),
    h(
      "p",
      { class: "note" },
      "In a race everyone has the same deal. The highest score wins, and a tie goes to whoever got there first.",
    ),
    h(
      "details",
      {},
      h("summary", {}, "Keyboard"),
      h(
        "dl",
        { class: "keys" },
        KEYS.map(([keys, deed]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, deed)]),
      ),
    ),
  );
}
