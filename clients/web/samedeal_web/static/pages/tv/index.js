/** Follows the best live race, and moves on to the next once it is over. */

import { Feed } from "../../race/feed.js";
import { stage } from "../../race/stage.js";
import { navigate, setTitle } from "../../shell/router.js";
import { fill, h } from "../../ui/dom.js";
import { nothingLive, pollLiveRaces } from "../live/listing.js";

/** How long a result stays up when another race is waiting. */
const RESULT_LASTS = 5000;

/** @type {import("../../shell/router.js").Page} */
export default function show({ root, signal }) {
  setTitle("TV");
  let showing = new AbortController();
  let code = "";
  /** When the screen is free for another race. */
  let freeAt = 0;
  signal.addEventListener("abort", () => showing.abort());

  /** @param {string} race */
  async function tuneTo(race) {
    showing.abort();
    showing = new AbortController();
    [code, freeAt] = [race, Infinity];
    const free = () => {
      freeAt = Math.min(freeAt, performance.now() + RESULT_LASTS);
    };
    const feed = await Feed.open(race, showing.signal).catch(free);
    if (!feed) return;
    if (feed.me?.status === "playing") return navigate(`/r/${race}`, { replace: true });
    stage(root, feed, showing.signal);
    feed.addEventListener("gone", free);
    feed.onChange(() => feed.race.phase === "over" && free(), showing.signal);
  }

  pollLiveRaces(({ races }) => {
    const next = races.find(({ race }) => race !== code);
    if (next && performance.now() >= freeAt) tuneTo(next.race);
    else if (!code && !root.firstChild)
      fill(root, h("div", { class: "page" }, h("h1", {}, "Same Deal TV"), nothingLive()));
  }, signal);
}
