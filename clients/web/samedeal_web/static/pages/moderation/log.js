/** One line of the moderators' log. */

/** @import { Act, Player } from "messages" */
/** @import { Child } from "../../ui/dom.js" */
import { server } from "../../shell/server.js";
import { action } from "../../ui/controls.js";
import { localTime } from "../../ui/dates.js";
import { h } from "../../ui/dom.js";

/**
 * @param {Act} act
 * @param {() => unknown} changed
 */
export function actLine(act, changed) {
  const undo = async () => {
    await server.ask({ type: "undo_act", act: act.act }, "acts");
    await changed();
  };
  const undone = act.undone && [" · undone by ", named(act.undone_by)];
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("p", {}, named(act.by), " ", inWords(act)),
      h("p", { class: "muted small" }, localTime(act.at), undone),
    ),
    !act.undone && action("Undo", undo, { class: "button small", "data-key": `undo ${act.act}` }),
  );
}

/**
 * @param {Act} act
 * @returns {Child}
 */
function inWords({ deed, player, race, tournament, was }) {
  const old = h("bdi", {}, was ? `“${was}”` : "an erased player");
  const game = [h("a", { href: `/r/${race}?result` }, "a game"), " of ", named(player)];
  const event = h("a", { href: `/t/${tournament}` }, "a tournament");
  const subject = tournament ? [event] : race ? game : ["the name of ", named(player)];
  const words = {
    release: ["released ", ...game],
    strike: ["struck ", ...game],
    lock_name: ["replaced the name ", old, " with ", named(player)],
    ban: ["banned ", old],
    remove_tournament: ["removed ", event, ", ", old],
    dismiss: ["closed the case about ", ...subject],
  };
  return words[deed] ?? ["acted on ", ...subject];
}

/** @param {Player | null} player */
function named(player) {
  if (!player) return "an erased player";
  return h("a", { href: `/p/${player.id}` }, h("bdi", {}, player.name));
}
