/** The player's own table, from the countdown until they stop. */

import { BoardView } from "../board/board.js";
import { cardName, isKnown } from "../board/cards.js";
import { pileName } from "../board/piles.js";
/** @import { Piles } from "../board/piles.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Scene } from "./scene.js" */
import { isAttempt } from "../challenge/addresses.js";
import { MODES } from "../games/index.js";
import { Game } from "../play/game.js";
import { Hand } from "../play/hand.js";
import { Keyboard } from "../play/keyboard.js";
import { describe, stepOf } from "../play/moves.js";
import { listenToPointer } from "../play/pointer.js";
import { sound } from "../play/sound.js";
import { openSettings } from "../shell/masthead.js";
import { fillScreen } from "../shell/router.js";
import { server } from "../shell/server.js";
import { every, h, loadStyles, write } from "../ui/dom.js";
import { dollars, formatClock, formatScore, sentence } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/toast.js";
import { showGhosts } from "./ghosts.js";
import { isTrial, raceClock, raceTitle, secondsToStart } from "./labels.js";
import { rivals } from "./rivals.js";
import { showRules } from "./rules.js";
import { tools } from "./tools.js";

loadStyles("./table.css", import.meta.url);

const IDLE_WARNING = 20_000;
const REMARK_LASTS = 4500;
/** Characters, past which the figures are made smaller. */
const LONG_TOTAL = 5;

/** @type {Scene} */
export function table(setting) {
  const { feed, signal } = setting;
  const { mode } = feed.race;
  const view = new BoardView(mode, signal, { playable: true });
  const [score, total, watchers] = [h("strong"), h("strong"), h("span")];
  const prompt = h("p", { class: "prompt", "aria-hidden": true });
  const countdown = h("div", { class: "countdown number", role: "timer" });
  let remark = { words: "", until: 0 };

  /** @param {string} words */
  function say(words) {
    remark = { words: sentence(words), until: performance.now() + REMARK_LASTS };
    announce(remark.words);
    tick();
  }

  /** @param {string} reason */
  function refused(reason) {
    sound("refusal");
    say(reason);
  }

  /**
   * @param {string} move
   * @param {Piles} before
   */
  function played(move, before) {
    remark.until = 0;
    for (const hinted of view.element.querySelectorAll(".hinted"))
      hinted.classList.remove("hinted");
    sound(/^[fx]/.test(stepOf(before, move)?.to ?? "") ? "score" : "move");
    announce(sentence(describe(before, move)));
  }

  function changed() {
    const { board, piles, passes } = game;
    if (!board) return;
    const turnedUp = newlyShown(view.piles, piles);
    if (turnedUp.length) announce(turnedUp.join(". "));
    keyboard.keepingFocus(() => view.show(piles, passes));
    const now = MODES[mode].score(piles);
    write(score, formatScore(mode, now));
    if (board.total !== null) write(total, dollars(board.total - board.score + now));
    totalStat.hidden = board.total === null || !feed.race.settings.running_total;
    const long = (total.textContent ?? "").length > LONG_TOTAL;
    stats.classList.toggle("crowded", long && !totalStat.hidden);
    toolbar.update();
    tick();
  }

  let lasting = "";
  function tick() {
    const { race, idleAt, spectators } = feed;
    const counting = race.phase === "countdown" && race.settings.countdown > 0;
    const count = counting ? String(secondsToStart(race)) : "";
    if (count !== countdown.textContent) {
      sound(count ? "tick" : "start");
      announce(count || "Go");
      countdown.replaceChildren(count && h("span", {}, count));
    }
    const idleIn =
      race.phase === "running" && idleAt && server.state === "online"
        ? idleAt - server.now()
        : Infinity;
    const idling = idleIn < Math.min(IDLE_WARNING, race.settings.idle_limit * 500);
    const warning = `Nobody is moving. The race ends in ${Math.max(0, Math.ceil(idleIn / 1000))} s.`;
    const stuck =
      game.settled && game.board?.stuck && game.board.status === "playing" ? toolbar.whenStuck : "";
    const state = stuck || (idling ? "idling" : "");
    if (state && state !== lasting) {
      sound("warning");
      announce(stuck || warning);
    }
    lasting = state;
    const standing = [stuck && (idling ? "No moves left." : stuck), idling && warning]
      .filter(Boolean)
      .join(" ");
    const pressed = !feed.solo || isAttempt(race);
    const cutOff = server.state === "offline" && race.phase === "running" && pressed;
    const remarking = performance.now() < remark.until;
    write(prompt, remarking ? remark.words : cutOff ? whileOffline(feed) : standing);
    prompt.classList.toggle("urgent", idling || cutOff);
    write(watchers, spectators ? ` · ${spectators} watching` : "");
  }

  const game = new Game(
    feed.code,
    mode,
    { changed, played, refused, resync: () => feed.refresh() },
    signal,
  );
  const hand = new Hand(game, view, refused);
  const toolbar = tools(setting, game, view, say);
  const keyboard = new Keyboard(hand, { ...toolbar.shortcuts, "?": () => showRules(mode) }, signal);
  const totalStat = stat("Total", total);
  totalStat.hidden = true;
  const stats = h(
    "div",
    { class: "stats" },
    stat(MODES[mode].dollars ? "Game" : "Score", score),
    totalStat,
    stat("Time", raceClock(feed, signal)),
  );
  write(score, formatScore(mode, feed.me?.score ?? 0));
  listenToPointer(hand);
  toolbar.update();
  every(200, tick, signal);

  /** @type {unknown} */
  let heard;
  feed.onChange(() => {
    const board = feed.boards.get(server.me.id);
    if (!board || board === heard) return;
    const wins = board.status === "won" && game.board?.status === "playing";
    game.hear(heard ? board : { ...board, re: undefined });
    heard = board;
    if (!wins) return;
    sound("win");
    say("You cleared the table!");
    view.celebrate();
  }, signal);

  fillScreen(true);
  const motto = isTrial(feed.race) ? "Counts for nothing" : MODES[mode].motto;
  const round = (/** @type {string} */ label) => ({
    class: "button quiet round",
    "aria-label": label,
  });
  const element = h(
    "div",
    { class: `play felt ${feed.size > 1 ? "" : "alone"}` },
    h("a", { ...round("Home"), href: "/" }, icon("back")),
    h("h1", {}, raceTitle(feed.race), h("small", {}, motto, watchers)),
    stats,
    h(
      "div",
      { class: "aids" },
      h("button", { ...round("Rules"), onclick: () => showRules(mode) }, icon("help")),
      h("button", { ...round("Settings"), onclick: openSettings }, icon("settings")),
    ),
    feed.size > 1 && rivals(feed, signal),
    view.element,
    countdown,
    h("div", { class: "prompt-line" }, prompt),
    toolbar.element,
  );
  if (feed.solo) showGhosts(feed, signal, (box) => view.element.before(box));
  return element;
}

/** @param {Feed} feed */
function whileOffline(feed) {
  if (feed.solo) return "The clock keeps running.";
  const left = feed.waitsUntil - server.now();
  return left > 0
    ? `The race waits ${formatClock(left + 999)} for you.`
    : "The race may have ended.";
}

/**
 * @param {string} label
 * @param {HTMLElement} value
 */
function stat(label, value) {
  return h("p", { class: "stat number" }, h("span", { class: "eyebrow" }, label), " ", value);
}

/**
 * The top cards that were not to be seen before, in words.
 * @param {Piles} before
 * @param {Piles} after
 */
function newlyShown(before, after) {
  const seen = new Set(Object.values(before).flat());
  return Object.entries(after).flatMap(([pile, cards]) => {
    const top = cards.at(-1) ?? "";
    return isKnown(top) && !seen.has(top) ? [`${pileName(pile)}: ${cardName(top)}`] : [];
  });
}
