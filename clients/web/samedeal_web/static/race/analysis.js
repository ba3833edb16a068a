/** The solver's verdict on a finished race, in words. */

/** @import { Analysis, Review } from "messages" */
/** @import { Feed } from "./feed.js" */
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { fill, h } from "../ui/dom.js";
import { formatScore } from "../ui/format.js";
import { playerName } from "../ui/players.js";
import { swatch } from "./standings.js";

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

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function analysisPanel(feed, signal) {
  const body = h(
    "div",
    { class: "stack tight" },
    h("p", { class: "muted" }, "The solver is thinking…"),
  );
  const show = (/** @type {Analysis} */ { winnable, best, complete, players }) => {
    const score = formatScore(feed.race.mode, best);
    const unsure = complete
      ? `The solver could not settle whether this deal can be won. The best score found is ${score}.`
      : "The solver is thinking…";
    const verdict = winnable
      ? "This deal could be won."
      : `This deal could not be won. The best score found is ${score}.`;
    const line = (/** @type {Review} */ review) => {
      const player = feed.known.get(review.id);
      const query = new URLSearchParams({
        player: review.id,
        move: String(review.winnable_until ?? 0),
      });
      return (
        player &&
        h(
          "li",
          {},
          h("strong", { class: "player" }, swatch(player), playerName(player, { link: false })),
          h(
            "span",
            { class: "muted" },
            reviewInWords(review),
            review.outcome === "lost" && [
              " ",
              h("a", { href: `/r/${feed.code}/replay?${query}` }, "See the better move"),
            ],
          ),
        )
      );
    };
    fill(
      body,
      h("p", {}, winnable === null ? unsure : verdict),
      winnable !== false && h("ul", { class: "reviews" }, players.map(line)),
      h(
        "p",
        { class: "muted small" },
        "The solver sees the hidden cards too, so a lost win is not always a mistake.",
      ),
    );
  };
  followAnalysis(feed.code, null, show, signal, () =>
    fill(body, h("p", { class: "muted" }, "The solver has no analysis of this race.")),
  );
  return h("section", { class: "panel stack" }, h("h2", {}, "Analysis"), body);
}

/** @param {Review} review */
export function reviewInWords({ outcome, lost_at, winnable_until }) {
  const bound = winnable_until
    ? `A win was in reach at least until move ${winnable_until}.`
    : "The solver could not tell where the win went.";
  return {
    won: "Found the win.",
    still_winnable: "Stopped with a win still in reach.",
    lost: `Move ${lost_at} gave the win away.`,
    unwinnable: "There was no win to find.",
    not_proven: bound,
    pending: "Working it out…",
  }[outcome];
}
