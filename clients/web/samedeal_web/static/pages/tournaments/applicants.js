/** The organiser's queue of those who wait to be let in. */

/** @import { Player } from "messages" */
/** @import { Followed } from "./followed.js" */
import { follow } from "../../shell/follow.js";
import { refused, server } from "../../shell/server.js";
import { action } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { playerName } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { announce } from "../../ui/toast.js";
import { fieldSize } from "./words.js";

const IN_VIEW = 10;

/**
 * @param {Followed} followed
 * @param {AbortSignal} signal
 */
export function applicantsPanel(followed, signal) {
  const element = h("section", { class: "panel stack tight", hidden: true });
  const tournament = followed.code;
  const wanted = () => followed.organising && !followed.ended && !!followed.tournament.waiting;
  let known = JSON.stringify(false);

  async function ask() {
    const reply = wanted() && (await server.ask({ type: "applicants", tournament }, "applicants"));
    const players = reply && wanted() ? reply.players : [];
    if (players.length > 0 && element.hidden) announce("Somebody is waiting for your approval.");
    redraw(element, players, () => players.length > 0 && queue(players));
  }

  /**
   * @param {Player[]} players
   * @param {boolean} admit
   */
  async function decide(players, admit) {
    try {
      for (const { id } of players) {
        await server.ask({ type: "decide_entry", tournament, player: id, admit }).catch((error) => {
          // They have stopped waiting, or another organiser has answered.
          if (!refused(error, "not_found")) throw error;
        });
      }
    } finally {
      await refresh();
    }
  }

  /** @param {Player[]} players */
  function queue(players) {
    const shown = players.slice(0, IN_VIEW);
    const all = shown.length < players.length ? `Admit these ${IN_VIEW}` : "Admit all";
    return [
      h(
        "div",
        { class: "row spread" },
        h("h2", {}, `${players.length} waiting for approval`),
        shown.length > 1 &&
          action(all, () => decide(shown, true), { class: "button small", "data-key": "all" }),
      ),
      h("ul", { class: "cup-rows" }, shown.map(row)),
    ];
  }

  /** @param {Player} player */
  function row(player) {
    const decline = async () =>
      (await confirmed("Decline this entry?", `${player.name} cannot ask again.`, "Decline")) &&
      decide([player], false);
    const named = (/** @type {string} */ verb) => ({
      "aria-label": `${verb} ${player.name}`,
      "data-key": `${verb} ${player.id}`,
    });
    return h(
      "li",
      {},
      playerName(player),
      action("Decline", decline, { class: "button quiet small", ...named("Decline") }),
      action("Admit", () => decide([player], true), {
        class: "button primary small",
        ...named("Admit"),
      }),
    );
  }

  function show() {
    const { tournament: t } = followed;
    // A large field is told only how many wait, so an admission is a sign of change too.
    const signs = JSON.stringify(wanted() && [t.waiting, t.applicants, fieldSize(t)]);
    if (signs !== known) refresh();
    known = signs;
  }

  const refresh = follow(ask, signal, { failed: () => {} });
  return { element, show };
}
