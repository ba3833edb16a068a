/** A result's analysis: the coach, on what a player could see, and the solver, on every card. */

/** @import { Analysis, Lesson, Review } from "messages" */
/** @import { Feed } from "./feed.js" */
import { fill, h, loadStyles } from "../ui/dom.js";
import { formatScore } from "../ui/format.js";
import { playerName } from "../ui/players.js";
import { redraw } from "../ui/redraw.js";
import { blame, followAnalysis, reviewInWords } from "./analysis.js";
import { coach } from "./coach.js";
import { swatch } from "./standings.js";

loadStyles("./analysis.css", import.meta.url);

const THINKING = "The solver is thinking…";

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function analysisPanel(feed, signal) {
  const solver = h("div", { class: "stack tight" }, h("p", { class: "muted" }, THINKING));
  /** @type {Map<string, Lesson>} */
  const lessons = new Map();
  /** @type {Analysis | undefined} */
  let heard;

  /** @param {Review} review */
  function line(review) {
    const player = feed.known.get(review.id);
    const query = new URLSearchParams({
      player: review.id,
      move: String(review.winnable_until ?? 0),
    });
    const lost = review.outcome === "lost" && [
      ` ${blame(review, lessons.get(review.id), feed.race.given)} `,
      h("a", { href: `/r/${feed.code}/replay?${query}` }, "See the turning point"),
    ];
    return (
      player &&
      h(
        "li",
        {},
        h("strong", { class: "player" }, swatch(player), playerName(player, { link: false })),
        h("span", { class: "muted" }, reviewInWords(review), lost),
      )
    );
  }

  function show() {
    const analysis = heard;
    if (!analysis) return;
    redraw(solver, [analysis, [...lessons.keys()]], () => [
      h("p", {}, dealInWords(feed, analysis)),
      analysis.winnable !== false && h("ul", { class: "reviews" }, analysis.players.map(line)),
      h(
        "p",
        { class: "muted small" },
        "The solver sees the hidden cards too, so a lost win is not always a mistake.",
      ),
    ]);
  }

  /** @param {Analysis} analysis */
  function hear(analysis) {
    heard = analysis;
    show();
  }

  followAnalysis(feed.code, null, hear, signal, () =>
    fill(solver, h("p", { class: "muted" }, "The solver has no analysis of this race.")),
  );
  return h(
    "section",
    { class: "panel stack analysis" },
    h("h2", {}, "Analysis"),
    coach(feed, signal, (player, lesson) => {
      lessons.set(player, lesson);
      show();
    }),
    h("div", { class: "stack tight" }, h("h3", {}, "With every card face up"), solver),
  );
}

/**
 * @param {Feed} feed
 * @param {Analysis} analysis
 */
function dealInWords({ race }, { winnable, best, complete }) {
  if (winnable) return "This deal could be won.";
  const found = `The best score found is ${formatScore(race.mode, best)}.`;
  if (winnable === false) return `This deal could not be won. ${found}`;
  return complete ? `The solver could not settle whether this deal can be won. ${found}` : THINKING;
}
