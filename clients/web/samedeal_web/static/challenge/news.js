/** The player's challenges and daily tries. The server does not push them. */

/** @import { Challenges } from "messages" */
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { DAY } from "../ui/dates.js";

const EVERY = 60_000;
const AFTER_MIDNIGHT = 1000;

/**
 * Hear them now, whenever the player comes back to the tab, and from time to time.
 * @param {number} days How many days of daily deals, counting today.
 * @param {(news: Challenges) => void} listener
 * @param {AbortSignal} signal
 * @returns {() => Promise<void>} Asks again.
 */
export function followNews(days, listener, signal) {
  let timer = 0;
  const whenSeen = () => document.hidden || again();
  const ask = async () => {
    clearTimeout(timer);
    timer = setTimeout(whenSeen, Math.min(EVERY, DAY - (server.now() % DAY) + AFTER_MIDNIGHT));
    const news = await server.ask({ type: "list_challenges", days }, "challenges");
    if (!signal.aborted) listener(news);
  };
  const again = follow(ask, signal, { failed: () => {} });
  document.addEventListener("visibilitychange", whenSeen, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return again;
}

/**
 * @param {Challenges | undefined} news
 * @param {string} mode
 * @param {string | null | undefined} day
 */
export function tryOn(news, mode, day) {
  return news?.dailies.find((daily) => daily.mode === mode && daily.day === day);
}
