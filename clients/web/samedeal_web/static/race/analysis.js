/** The solver's verdict on a finished race, in words. It sees every card, so only the coach blames. */

/** @import { Analysis, Lesson, Review } from "messages" */
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";

/**
 * Ask for the analysis, and hear it again when it is complete.
 * @param {string} race
 * @param {string[] | null} players
 * @param {(analysis: Analysis) => void} listener
 * @param {AbortSignal} signal
 * @param {() => void} [failed]
 */
export function followAnalysis(race, players, listener, signal, failed = () => {}) {
  server.on("analysis", (analysis) => analysis.race === race && listener(analysis), signal);
  follow(() => server.ask({ type: "analysis", race, players }), signal, { failed });
}

/** @param {Review} review */
export function reviewInWords({ outcome, lost_at, winnable_until }) {
  const bound = winnable_until
    ? `A winning line was open at least until move ${winnable_until}.`
    : "The solver could not tell where the win went.";
  return {
    won: "Found the win.",
    still_winnable: winnable_until
      ? "A winning line was still open at the end."
      : "Left the cards as they were dealt.",
    lost: `No winning line was left after move ${lost_at}.`,
    unwinnable: "There was no win to find.",
    not_proven: bound,
    pending: "Working it out…",
  }[outcome];
}

/**
 * What the coach makes of the move that ended the win, if it has judged it.
 * @param {Review} review
 * @param {Lesson | undefined} lesson
 * @param {number | null} [given] The moves that a trial began with.
 */
export function blame({ lost_at }, lesson, given) {
  if (lost_at && lost_at <= (given ?? 0)) return "That was before this try began.";
  if (!lesson || !lost_at || lost_at >= (lesson.unjudged_from ?? Infinity)) return "";
  if (lesson.faulted.includes(lost_at)) return "The coach calls that move a mistake.";
  return "That was bad luck: on the cards seen, no move was clearly better.";
}
