/** When a tournament goes on, for a player at the result of one of its races. */

/** @import { Tournament } from "messages" */
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { every, h, write } from "../ui/dom.js";
import { formatClock } from "../ui/format.js";

/**
 * @param {string} tournament
 * @param {AbortSignal} signal
 */
export function nextRound(tournament, signal) {
  const note = h("p");
  /** @type {Tournament | undefined} */
  let state;
  const words = () => {
    if (!state) return "";
    const { phase, round, rounds, next_round_at, held } = state;
    if (phase !== "running") return "The tournament is over.";
    if (held) return "The organiser is holding the next round.";
    if (next_round_at)
      return `Round ${round + 1} of ${rounds} starts in ${formatClock(next_round_at - server.now() + 999)}.`;
    return `Round ${round} of ${rounds} is still being played.`;
  };
  server.on(
    "tournament",
    (heard) => {
      if (heard.tournament === tournament) state = heard;
    },
    signal,
  );
  follow(
    () => server.ask({ type: "watch_tournament", tournament, window: { leaders: 0 } }),
    signal,
    {
      stop: () => ({ type: "unwatch_tournament", tournament }),
      failed: () => {},
    },
  );
  every(250, () => write(note, words()), signal);
  return note;
}
