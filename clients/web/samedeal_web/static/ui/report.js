/** Telling the moderators of a name, a game or a tournament. */

import { server } from "../shell/server.js";
import { action, dropdown, field } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { ordinal } from "./format.js";
import { toast } from "./toast.js";

/** @typedef {{ player: string, race?: string } | { tournament: string }} Subject */

/**
 * @param {string} label
 * @param {() => [Subject, string][]} subjects What can be reported, each with its words.
 */
export function reportButton(label, subjects) {
  const look = { class: "button quiet small", "data-key": "report" };
  return action(label, () => openReport(subjects()), look);
}

/**
 * The games and the names of the other people in a list of results.
 * @param {{ id: string, name: string, bot?: boolean, place?: number }[]} players
 * @param {string} [race] Where they all played. Their places then tell namesakes apart.
 * @returns {[Subject, string][]}
 */
export function othersIn(players, race) {
  return players
    .filter(({ id, bot }) => !bot && id !== server.me.id)
    .flatMap(({ id: player, name, place }) => {
      const who = place ? `${name}, ${ordinal(place)}` : name;
      /** @type {[Subject, string][]} */
      const games = race ? [[{ player, race }, `${who}: this game`]] : [];
      return [...games, [{ player }, `${who}: the name`]];
    });
}

/** @param {[Subject, string][]} subjects */
function openReport(subjects) {
  if (subjects.length === 0) return toast("Nobody else is in view. Find them in the list first.");
  let [[subject]] = subjects;
  const reason = h("input", { maxlength: 200, autocomplete: "off" });
  const send = action(
    "Send the report",
    async () => {
      await server.ask({ type: "report", ...subject, reason: reason.value.trim() || null });
      dialog.addEventListener("close", () => toast("Thank you. A moderator will look at it."));
      dialog.close();
    },
    { class: "button primary", type: "submit" },
  );
  const dialog = openDialog(
    "Report",
    h(
      "form",
      { class: "stack", onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
      dropdown("What is wrong", subjects, subject, (chosen) => {
        subject = chosen;
      }),
      field("Why, if you like", reason, "Only moderators read this. Nobody is told who reported."),
      h("div", { class: "row end" }, send),
    ),
  );
}
