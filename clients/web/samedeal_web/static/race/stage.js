/** Shows the scene that fits a race's phase and the viewer's part in it. */

/** @import { Feed } from "./feed.js" */
/** @import { Scene } from "./scene.js" */
import { isAttempt } from "../challenge/addresses.js";
import { MODES } from "../games/index.js";
import { fillScreen } from "../shell/router.js";
import { attend, sitAt } from "../shell/summons.js";
import { fill, h, loadStyles } from "../ui/dom.js";
import { newerGame, problem } from "../ui/problem.js";
import { lobby } from "./lobby.js";
import { offerInWords } from "./offer.js";
import { loadResult, loadSpectator, result, spectator } from "./result-loader.js";
import { table } from "./table.js";

loadStyles("./race.css", import.meta.url);

/** Long enough to see the last card land, and for a tap meant for it not to press a button. */
const LAST_LOOK = { won: 1900, finished: 700, playing: 0 };

/** @type {Scene} */
const cancelled = ({ feed: { race } }) => {
  if (!race.offer)
    return problem("This race was called off", "Everyone left, or it waited too long to start.");
  const back = { class: "button primary", href: `/r/${race.previous}?result` };
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, "The rematch is off"),
    h("p", {}, offerInWords(race.offer)),
    h("div", { class: "row" }, h("a", back, "Back to the result")),
  );
};

/** @type {Scene} A scene of its own, so that the result is drawn afresh when its deal opens. */
const closedResult = (setting) => result(setting);

/**
 * @param {HTMLElement} root
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function stage(root, feed, signal) {
  /** @type {Scene | undefined} */
  let scene;
  let ending = new AbortController();
  let [lingering, looked] = [0, false];

  /** @param {Promise<unknown>} until */
  function linger(until) {
    lingering++;
    return until.finally(() => {
      lingering--;
      change();
    });
  }

  function change() {
    const next = sceneFor(feed);
    if (next === scene || lingering || signal.aborted) return;
    if (scene === table && !looked) {
      looked = true;
      linger(
        new Promise((resolve) => setTimeout(resolve, LAST_LOOK[feed.me?.status ?? "playing"] ?? 0)),
      );
      return;
    }
    const first = !scene;
    scene = next;
    ending.abort();
    ending = new AbortController();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    fillScreen(false);
    if (next === table) sitAt(feed.code, ending.signal);
    fill(root, next({ feed, signal: ending.signal, linger }));
    if (next === table || next === spectator) loadResult(feed);
    if (next === table && !feed.solo) loadSpectator();
    if (first) return;
    root.closest("main")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  feed.addEventListener("gone", () => {
    ending.abort();
    fillScreen(false);
    fill(root, problem("This race is gone", "The server no longer has it."));
  });
  signal.addEventListener("abort", () => ending.abort());
  attend(feed.code);
  feed.onChange(change, signal);
}

/** @param {Feed} feed */
function sceneFor({ race, me }) {
  if (!(race.mode in MODES)) return newerGame;
  if (race.phase === "cancelled") return cancelled;
  if (race.phase === "lobby") return lobby;
  // An attempt's result opens in place, which spares a league's members its standings and graph.
  if (race.phase === "over")
    return race.opens_at === null || (me && isAttempt(race)) ? result : closedResult;
  return me?.status === "playing" ? table : spectator;
}
