/** Follows the best live race, and then the next. With nothing on, it plays recent replays. */

/** @import { Item } from "./programme.js" */
import { Feed } from "../../race/feed.js";
import { stage } from "../../race/stage.js";
import { navigate, setTitle } from "../../shell/router.js";
import { action } from "../../ui/controls.js";
import { fill, h, loadStyles, stylesLoaded } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { nothingLive, pollLiveRaces } from "../live/listing.js";
import { after, choose, programme } from "./programme.js";

loadStyles("./tv.css", import.meta.url);

/** How long a result, or a replay's last boards, stay up. */
const ENDING_LASTS = 5000;

/** @type {import("../../shell/router.js").Page} */
export default function show({ root, signal }) {
  setTitle("TV");
  let showing = new AbortController();
  signal.addEventListener("abort", () => showing.abort());
  /** @type {Item[]} */
  let items = [];
  /** @type {Item | undefined} */
  let shown;
  let hasEnded = () => false;
  let endedAt = Infinity;
  const [screen, caption] = [h("div"), h("p", { class: "grow", role: "status" })];
  const next = action(["Next", icon("next")], skip, { class: "button small", hidden: true });

  function skip() {
    const item = after(items, shown);
    if (item && item.race !== shown?.race) tuneTo({ ...item, asked: true });
  }

  /** @param {Item | undefined} item */
  async function tuneTo(item) {
    showing.abort();
    showing = new AbortController();
    const { signal } = showing;
    [shown, endedAt, hasEnded] = [item, Infinity, () => false];
    if (!item) {
      fill(caption);
      return fill(screen, h("div", { class: "page" }, h("h1", {}, "Same Deal TV"), nothingLive()));
    }
    const open = item.replay ? playReplay : followRace;
    const ended = await open(screen, item.race, signal).catch(() => () => true);
    if (signal.aborted) return;
    hasEnded = ended;
    fill(
      caption,
      item.replay && [h("span", { class: "badge gold" }, "Replay"), " Nothing is live right now."],
    );
  }

  /** @param {import("messages").LiveRaces} list */
  function review(list) {
    const now = performance.now();
    items = programme(list);
    endedAt = hasEnded() ? Math.min(endedAt, now) : Infinity;
    const state = endedAt > now ? "on" : now - endedAt < ENDING_LASTS ? "ending" : "done";
    const item = choose(items, shown, state);
    if (item !== shown || !(item || screen.firstChild)) tuneTo(item);
    next.hidden = items.every(({ race }) => race === shown?.race);
  }

  pollLiveRaces(review, signal, { recent: true });
  const name = h("span", { class: "eyebrow" }, icon("tv"), " TV");
  root.append(
    h("div", { class: "tv" }, h("div", { class: "row tv-bar" }, name, caption, next), screen),
  );
}

/**
 * @param {HTMLElement} screen
 * @param {string} race
 * @param {AbortSignal} signal
 * @returns {Promise<() => boolean>} Tells whether there is no more to see.
 */
async function followRace(screen, race, signal) {
  const feed = await Feed.open(race, signal);
  let gone = false;
  feed.addEventListener("gone", () => {
    gone = true;
  });
  if (feed.me?.status === "playing") navigate(`/r/${race}`, { replace: true });
  else stage(screen, feed, signal);
  return () => gone || feed.race.phase !== "running" || !feed.race.settings.listed;
}

/** @type {typeof followRace} */
async function playReplay(screen, race, signal) {
  const [{ oneRace }, { openReplay }] = await Promise.all([
    import("../replay/subjects.js"),
    import("../replay/replay.js"),
  ]);
  await stylesLoaded();
  const subject = await oneRace(race, "", signal);
  if (typeof subject === "string") return () => true;
  const replay = await openReplay(subject, signal);
  if (!signal.aborted) fill(screen, replay.element);
  replay.play();
  return replay.ended;
}
