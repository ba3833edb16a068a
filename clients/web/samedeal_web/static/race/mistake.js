/** One mistake: its board, with the move that was played and a better one marked on the cards. */

/** @import { Mistake, Race } from "messages" */
/** @import { Piles } from "../board/piles.js" */
import { BoardView } from "../board/board.js";
import { cardName, UNKNOWN } from "../board/cards.js";
import { pileName } from "../board/piles.js";
import { passesOf, pilesOf } from "../games/index.js";
import { describe, stepOf } from "../play/moves.js";
import { action } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { formatAverage } from "../ui/format.js";
import { tryFrom } from "./starting.js";

/**
 * @param {Race} race
 * @param {string} player
 * @param {Mistake} mistake
 * @param {AbortSignal} signal
 */
export function mistakeCard({ race, mode }, player, mistake, signal) {
  const { seq, played, better, loss, board } = mistake;
  const [view, piles] = [new BoardView(mode, signal), pilesOf(board)];
  view.show(piles, passesOf(board), false);
  mark(view, played, "played");
  mark(view, better, "better");
  /**
   * @param {string} kind
   * @param {string} words
   * @param {string} move
   */
  const line = (kind, words, move) =>
    h("p", { class: `move ${kind}` }, h("strong", {}, words), ` ${inWords(piles, move)}.`);
  const point = pointOf(mistake, piles);
  return h(
    "li",
    { class: "mistake" },
    h(
      "h4",
      { class: "row spread" },
      h("span", {}, `Move ${seq}`),
      h("span", { class: "bad number" }, `Cost about ${formatAverage(mode, loss, "card")}`),
    ),
    h("div", { class: "felt" }, view.element),
    line("played", "Played:", played),
    line("better", "Better:", better),
    point && h("p", { class: "muted small" }, point),
    action("Try from here", () => tryFrom(race, seq - 1, player), {
      "data-key": `try ${seq}`,
      "aria-label": `Try from here, before move ${seq}`,
    }),
  );
}

/**
 * Ring the card that moves, and outline where it goes.
 * @param {BoardView} view
 * @param {string} move
 * @param {string} kind
 */
function mark(view, move, kind) {
  if (move === "finish") return;
  const top = (/** @type {string} */ pile) =>
    view.sprites[pile].at(-1)?.element ?? view.slots[pile];
  const step = stepOf(view.piles, move);
  (step ? view.sprites[step.from][step.index].element : top("stock")).classList.add(kind);
  if (step && step.to !== "x") top(step.to).classList.add(`${kind}-to`);
}

/**
 * @param {Piles} piles
 * @param {string} move
 */
function inWords(piles, move) {
  const step = stepOf(piles, move);
  return step?.from[0] === "f"
    ? `${cardName(step.card)} back to ${pileName(step.to).toLowerCase()}`
    : describe(piles, move);
}

/**
 * A plain fact about the two moves. The engine gives no reasons, so none is claimed.
 * @param {Mistake} mistake
 * @param {Piles} piles
 */
function pointOf({ played, better, board }, piles) {
  const [made, missed] = [stepOf(piles, played), stepOf(piles, better)];
  const passes = passesOf(board);
  if (played === "finish") return "There was more to be had by playing on.";
  if (missed?.from[0] === "t" && missed.from !== made?.from) {
    if (piles[missed.from][missed.index - 1] === UNKNOWN) return "The better move turns a card up.";
    if (missed.index === 0) return "The better move empties a column.";
  }
  if (played === "d" && !passes) return "A deal covers every column.";
  if (made?.to === "x" && !missed) return "A card that is kept can discard a lower one later.";
  if (made?.from === "w" && !missed && passes && passes.pass < passes.passes)
    return "Taking a card from the waste changes which cards come up on the next pass.";
  if (!made && missed?.from === "w") return "That card goes out of reach when the stock turns.";
  return "";
}
