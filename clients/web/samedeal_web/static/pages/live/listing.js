/** What the live list and the TV share. */

import { server } from "../../shell/server.js";
import { every, h } from "../../ui/dom.js";

const EVERY = 2000;

/**
 * @param {(list: import("messages").LiveRaces) => void} listener
 * @param {AbortSignal} signal
 * @param {{ recent?: boolean }} [more]
 */
export function pollLiveRaces(listener, signal, more = {}) {
  const ask = () => {
    const reachable = server.state === "online" || server.state === "unavailable";
    if (reachable && !document.hidden)
      server.ask({ type: "live_races", limit: 30, ...more }).catch(() => {});
  };
  server.on("live_races", listener, signal);
  every(EVERY, ask, signal);
}

export function nothingLive() {
  return h(
    "div",
    { class: "panel empty" },
    h("h2", {}, "Nothing on right now"),
    h(
      "p",
      {},
      "Public races appear here as soon as they start. A race between friends stays unlisted unless its host lists it.",
    ),
    h("a", { class: "button", href: "/quick" }, "Play a quick match"),
  );
}
