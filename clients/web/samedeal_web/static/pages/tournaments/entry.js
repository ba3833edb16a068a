/** The reader's own place: entering, withdrawing, coming back, or taking over an entry. */

/** @import { Standing, Tournament } from "messages" */
/** @import { Followed } from "./followed.js" */
import { refused, server } from "../../shell/server.js";
import { keep } from "../../shell/storage.js";
import { action, field } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { formatScore, sentence } from "../../ui/format.js";
import { redraw } from "../../ui/redraw.js";
import { attempt } from "../../ui/toast.js";
import { pauseButton, streakInWords, waitInWords } from "./arena.js";
import { playRound } from "./league.js";
import { byeNote, movedOnNote, noteBorrowed, remedyFor, sidelined, whyClosed } from "./place.js";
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
    const verb = followed.tournament.format === "arena" ? "Leave" : "Withdraw";
    if (phase === "lobby" || (await confirmed(`${verb}?`, detail, verb))) {
      await server.ask({ type: "leave_tournament", tournament });
      noteBorrowed(tournament, false);
      show();
    }
  }

  /**
   * @param {string | null | undefined} race
   * @param {boolean} seated Whether the reader's race is still undecided.
   * @param {boolean} placed Whether there is still a place to come back to.
   * @param {boolean} late Whether the present round was paired without the reader.
   */
  function draw(race, seated, placed, late) {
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
      return [
        h("p", {}, out.words),
        race && h("a", { ...primary, href: `/r/${race}` }, "Go to your race"),
        remedy && action(...remedyFor(tournament, remedy), { ...primary, "data-key": "pause" }),
        remedy === "resume" && action("Leave", withdraw),
      ];
    }
    if (ended) return null;
    if (!mine && !admits(t)) return h("p", {}, whyClosed(t));
    if (!mine && waits(t)) {
      return [
        h(
          "p",
          { role: "status" },
          h("strong", {}, "You have asked to enter. "),
          "The organiser has still to approve it.",
        ),
        action("Withdraw", () => server.ask({ type: "leave_tournament", tournament }), {
          class: "button small",
        }),
      ];
    }
    if (!mine) return form(join, entering(followed));
    const [news, detail] = newsFor(t, mine, seated, late);
    const back = t.format === "league" ? "Back to your game" : "Go to your race";
    const arena = t.format === "arena";
    return [
      (race && h("a", { ...primary, href: `/r/${race}` }, back)) ||
        (mine.to_play && h("div", { class: "cup-play" }, playRound(t))) ||
        h("p", {}, h("strong", {}, `${news} `), detail),
      h(
        "div",
        { class: "row" },
        arena && t.open && pauseButton(tournament),
        action(arena ? "Leave" : "Withdraw", withdraw, {
          class: arena ? "button" : "button small",
        }),
      ),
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
    const seated = !!table && !table.decided;
    const basis = mine
      ? [newsFor(t, mine, seated, late), race, placed, t.open, mine.to_play && t.challenge]
      : [whyClosed(t), entryKey, waits(t), entering(followed)];
    if (mine) noteBorrowed(tournament, !!mine.moved_from);
    const movedOn = movedOnNote(t);
    redraw(element, [followed.ended, sidelined(t), linkFault, movedOn, basis], () => [
      movedOn !== "" && h("p", { class: "note cup-fault", role: "status" }, movedOn),
      linkFault !== "" && h("p", { class: "note cup-fault", role: "alert" }, linkFault),
      draw(race, seated, placed, late),
    ]);
  }

  if (entryKey) attempt(() => claim(true));

  return { element, show };
}

/**
 * What an active entrant who is not at a table is told: the news, and then the detail.
 * @param {Tournament} t
 * @param {Standing} mine
 * @param {boolean} seated
 * @param {boolean} late
 */
function newsFor(t, mine, seated, late) {
  if (t.format === "league") {
    const score = mine.scores?.at(-1) ?? null;
    const news =
      score === null
        ? "You are in."
        : `You scored ${formatScore(t.mode, score)} in round ${t.round}.`;
    return [
      news,
      t.round < t.rounds
        ? "Each round appears here and on your home page, to play when you like."
        : "",
    ];
  }
  if (t.format === "arena" && t.round) {
    if (seated) return ["Your opponent is still playing.", ""];
    const opens = t.open ? "Your race opens by itself." : "";
    return [waitInWords(t), streakInWords(t, mine) || opens];
  }
  const news = byeNote(t) || (late ? "You are in from the next round." : "You are in.");
  return [news, "Your races open by themselves."];
}

/**
 * Once approval is switched off, an applicant can enter like anyone else.
 * @param {Tournament} tournament
 */
function waits({ approval, applicants }) {
  return !!approval && !!applicants?.includes(server.me.id);
}

/** @param {Followed} followed */
function entering({ tournament: { approval, round, open }, organising }) {
  if (approval && !organising) return "Ask to enter";
  return round > 0 && !open ? "Enter from the next round" : "Enter";
}

/**
 * @param {() => Promise<unknown>} join
 * @param {string} words On its button.
 */
function form(join, words) {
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
    h("button", { class: "button primary" }, words),
  );
}
