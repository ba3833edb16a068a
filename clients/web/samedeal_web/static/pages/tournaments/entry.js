/** The reader's own place: entering, withdrawing, coming back, or taking over an entry. */

/** @import { Followed } from "./followed.js" */
import { refused, server } from "../../shell/server.js";
import { keep } from "../../shell/storage.js";
import { action, field } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { sentence } from "../../ui/format.js";
import { redraw } from "../../ui/redraw.js";
import { attempt } from "../../ui/toast.js";
import { byeNote, remedyFor, sidelined, whyClosed } from "./place.js";
import { admits, shapeOf } from "./words.js";

/**
 * @param {Followed} followed
 * @param {string | null} entryKey From a link that moves an entry to this device.
 */
export function entryPanel(followed, entryKey) {
  const element = h("div", { class: "row cup-entry" });
  const tournament = followed.code;
  const join = () => server.ask({ type: "join_tournament", tournament });

  let linkFault = "";

  /** @param {boolean} check Whether only to find out that the link can be used. */
  async function claim(check) {
    try {
      await server.ask({ type: "claim_entry", tournament, key: entryKey ?? "", check });
      if (check && !followed.mine) return;
    } catch (error) {
      if (!refused(error, "not_allowed", "wrong_phase", "bad_message")) throw error;
      linkFault = `This link cannot move an entry here. ${sentence(/** @type {Error} */ (error).message)}`;
    }
    entryKey = null;
    history.replaceState(null, "", location.pathname);
    show();
  }

  async function withdraw() {
    const { phase } = followed.tournament;
    const detail = `Any race that you are in stops. ${shapeOf(followed.tournament) === "bracket" ? "Your opponent goes on, whatever the scores." : "You can come back later."}`;
    if (phase === "lobby" || (await confirmed("Withdraw?", detail, "Withdraw"))) {
      await server.ask({ type: "leave_tournament", tournament });
    }
  }

  /**
   * @param {string | null | undefined} race
   * @param {boolean} placed Whether there is still a place to come back to.
   * @param {boolean} late Whether the present round was paired without the reader.
   */
  function draw(race, placed, late) {
    const { mine, ended, tournament: t } = followed;
    const [primary, out] = [{ class: "button primary" }, sidelined(t)];
    if (entryKey && !mine && !ended) {
      return [
        h("p", {}, "This link moves an entry to this device."),
        action("Continue here", () => claim(false), primary),
      ];
    }
    if (out) {
      const remedy = placed || out.remedy === "reclaim" ? out.remedy : null;
      return [h("p", {}, out.words), remedy && action(...remedyFor(tournament, remedy), primary)];
    }
    if (ended) return null;
    if (!mine) return admits(t) ? form(join, t.round > 0) : h("p", {}, whyClosed(t));
    const news = byeNote(t) || (late ? "You are in from the next round." : "You are in.");
    return [
      race
        ? h("a", { ...primary, href: `/r/${race}` }, "Go to your race")
        : h("p", {}, h("strong", {}, `${news} `), "Your races open by themselves."),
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
    const placed = shapeOf(t) !== "bracket" || !t.round || (!!seat && !!seat.points);
    const late = tables.length > 0 && !seat && t.round < t.rounds;
    // Fetched now, so that a whole room does not fetch the table as its first round begins.
    if (mine && !followed.ended) import("../race/index.js").catch(() => {});
    const basis = mine ? [byeNote(t), race, placed, late] : [whyClosed(t), entryKey];
    redraw(element, [followed.ended, sidelined(t), linkFault, basis], () => [
      linkFault !== "" && h("p", { class: "note cup-fault", role: "alert" }, linkFault),
      draw(race, placed, late),
    ]);
  }

  if (entryKey) attempt(() => claim(true));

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
