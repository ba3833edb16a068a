/** An arena as one of its players has it: the wait for an opponent, the streak, and pausing. */

/** @import { Standing, Tournament } from "messages" */
import { server } from "../../shell/server.js";
import { action } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

const LETTERS = new Map([
  ["w", "won"],
  ["d", "drawn"],
  ["l", "lost"],
  ["n", "no move"],
]);

/** @param {Standing} row */
export function onStreak({ streak }) {
  return (streak ?? 0) >= 2;
}

/**
 * What an active player who is not racing waits for.
 * @param {Tournament} arena
 */
export function waitInWords({ open, held }) {
  if (!open) return "Time is up. The races in play still count.";
  return held ? "The organiser is holding the pairing." : "Looking for an opponent…";
}

/**
 * @param {Tournament} arena
 * @param {Standing} row
 */
export function streakInWords({ open }, row) {
  return open && onStreak(row) ? `${row.streak} wins in a row: your next race counts double.` : "";
}

/** @param {string} tournament */
export function pauseButton(tournament) {
  const pause = () => server.ask({ type: "pause_entry", tournament });
  return action([icon("pause"), "Pause"], pause, { "data-key": "pause" });
}

/** @param {Standing} row */
export function streakBadge(row) {
  const label = `${row.streak} wins in a row, so points are doubled`;
  const named = { role: "img", "aria-label": label, title: label };
  return (
    onStreak(row) && h("span", { class: "badge gold cup-streak", ...named }, icon("bolt"), "×2")
  );
}

/**
 * A mark for each of a player's last races.
 * @param {Standing} row
 */
export function formMarks({ form }) {
  const results = [...(form ?? "")].map((letter) => LETTERS.get(letter) ?? letter);
  const label = `Last races: ${results.join(", ")}`;
  return (
    results.length > 0 &&
    h(
      "span",
      { class: "cup-form", role: "img", "aria-label": label, title: label },
      results.map((result) => h("i", { "data-result": result })),
    )
  );
}
