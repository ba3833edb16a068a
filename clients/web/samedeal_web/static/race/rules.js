/** Short rules and tips for each game, and the keys. */

/** @import { ModeName } from "../games/mode.js" */
import { MODES } from "../games/index.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const KEYS = [
  ["← → ↑ ↓", "Move between piles and cards"],
  ["Enter", "Play the obvious move"],
  ["Space", "Pick up, or put down"],
  ["1–7, W", "Play a column or the waste, or put down there"],
  ["F, X", "To the foundation, or the discards"],
  ["D", "Draw or deal"],
  ["U, H, A, C", "Undo, hint, auto-finish, cash in"],
];

/** @param {ModeName} mode */
export function rulesList(mode) {
  return listOf(MODES[mode].rules);
}

/** @param {string[]} lines */
function listOf(lines) {
  return h(
    "ul",
    { class: "rules" },
    lines.map((line) => h("li", {}, line)),
  );
}

/** @param {ModeName} mode */
export function showRules(mode) {
  openDialog(
    MODES[mode].title,
    rulesList(mode),
    h(
      "p",
      { class: "note" },
      "In a race everyone has the same deal. The highest score wins, and a tie goes to whoever got there first.",
    ),
    h("h3", {}, "Playing well"),
    listOf(MODES[mode].tips),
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
