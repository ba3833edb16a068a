/** The reader's own place: entering, withdrawing, coming back, or taking over an entry. */

/** @import { Followed } from "./followed.js" */
import { server } from "../../shell/server.js";
import { keep } from "../../shell/storage.js";
import { action, field } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ordinal } from "../../ui/format.js";
import { redraw } from "../../ui/redraw.js";
import { attempt } from "../../ui/toast.js";
import { admits, fieldSize, shapeOf } from "./words.js";

const OUT = {
  absent: "You missed two races in a row, so you are sitting out.",
  withdrawn: "You have withdrawn.",
  eliminated: "You are out. Stay and watch who wins.",
  removed: "The organiser removed you from this tournament.",
};

/**
 * @param {Followed} followed
 * @param {string | null} entryKey From a link that moves an entry to this device.
 */
export function entryPanel(followed, entryKey) {
  const element = h("div", { class: "row cup-entry" });
  const tournament = followed.code;
  const join = () => server.ask({ type: "join_tournament", tournament });

  async function claim() {
    await server.ask({ type: "claim_entry", tournament, key: entryKey ?? "" });
    entryKey = null;
    history.replaceState(null, "", location.pathname);
    show();
  }

  async function withdraw() {
    const { phase } = followed.tournament;
    const detail = `Any race that you are in stops. ${shapeOf(followed.tournament) === "bracket" ? "Your next opponent gets a bye." : "You can come back later."}`;
    if (phase === "lobby" || (await confirmed("Withdraw?", detail, "Withdraw"))) {
      await server.ask({ type: "leave_tournament", tournament });
    }
  }

  /**
   * @param {string | null | undefined} race
   * @param {boolean} placed Whether there is still a place to come back to.
   */
  function draw(race, placed) {
    const { mine, ended } = followed;
    const primary = { class: "button primary" };
    if (ended) {
      const ranked = mine && mine.status !== "removed" && followed.tournament.phase === "over";
      return (
        ranked && h("p", {}, `You came ${ordinal(mine.rank)} of ${fieldSize(followed.tournament)}.`)
      );
    }
    if (entryKey && !mine) {
      return [
        h("p", {}, "This link moves an entry to this device."),
        action("Continue here", claim, primary),
      ];
    }
    if (!mine) return admits(followed.tournament) && form(join, followed.tournament.round > 0);
    if (mine.status !== "active") {
      const mayReturn = placed && (mine.status === "absent" || mine.status === "withdrawn");
      return [h("p", {}, OUT[mine.status]), mayReturn && action("Come back", join, primary)];
    }
    return [
      race
        ? h("a", { ...primary, href: `/r/${race}` }, "Go to your race")
        : h("p", {}, h("strong", {}, "You are in. "), "Your races open by themselves."),
      action("Withdraw", withdraw, { class: "button small" }),
    ];
  }

  function show() {
    const { mine, tournament: t } = followed;
    const own = (/** @type {{ id: string }} */ { id }) => id === server.me.id;
    const tables = followed.present?.round === t.round ? followed.present.tables : [];
    const table = tables.find(({ seats }) => seats.some(own));
    const seat = table?.seats.find(own);
    const race = seat?.playing ? table?.race : null;
    const placed = shapeOf(t) !== "bracket" || !t.round || (!!seat && seat.points !== 0);
    // Fetched now, so that a whole room does not fetch the table as its first round begins.
    if (mine && !followed.ended) import("../race/index.js").catch(() => {});
    const rank = followed.ended && mine?.rank;
    const basis = mine ? [mine.status, rank, race, placed] : [admits(t), entryKey];
    redraw(element, [followed.ended, basis], () => draw(race, placed));
  }

  return { element, show };
}

/**
 * @param {() => Promise<unknown>} join
 * @param {boolean} late
 */
function form(join, late) {
  const name = h("input", {
    required: true,
    maxlength: 32,
    value: server.me.name,
    autocomplete: "nickname",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      if (name.value !== server.me.name) {
        const { player } = await server.ask({ type: "rename", name: name.value }, "player");
        keep("name", player.name);
      }
      await join();
    });
  };
  return h(
    "form",
    { class: "row cup-line", onsubmit },
    field("Your name", name),
    h("button", { class: "button primary" }, late ? "Enter from the next round" : "Enter"),
  );
}
