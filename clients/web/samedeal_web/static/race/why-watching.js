/** For a reader who is watching a tournament's race, and may wonder why they are not playing it. */

/** @import { Race } from "messages" */
import { server } from "../shell/server.js";
import { fill, h } from "../ui/dom.js";

/** The last race in which the reader's own move ended their game. */
let stoppedAt = "";
server.on("board", ({ race, status, re, player }) => {
  if (re !== undefined && player === server.me.id && status !== "playing") stoppedAt = race;
});

/**
 * Those who stopped by themselves are most of a room, and need not be sent the tournament.
 * @param {Race} race
 * @param {AbortSignal} signal
 */
export function whyWatching({ race, tournament }, signal) {
  if (!tournament || race === stoppedAt) return null;
  const element = h("div", { class: "parts" });
  // A first visit to a race need not wait for this.
  import("./next-round.js").then(
    ({ nextRound }) =>
      signal.aborted || fill(element, nextRound(tournament, signal, { watching: true })),
    () => {},
  );
  return element;
}
