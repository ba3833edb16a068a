/** Reading and writing moves, and picturing one before the server answers. Legality is `legal`'s. */

import { cardName, UNKNOWN } from "../board/cards.js";
import { pileName, unknown } from "../board/piles.js";
/** @import { Piles, Place } from "../board/piles.js" */
/** @import { ModeName } from "../games/mode.js" */
import { MODES } from "../games/index.js";

/**
 * Where a move of cards starts and ends. Null for the stock's moves, `undo` and `finish`.
 * @param {Piles} piles
 * @param {string} move
 */
export function stepOf(piles, move) {
  const parts = /^(\w+)>(\w+)(?::(\d+))?$/.exec(move.replace(/^x(\d)$/, "t$1>x"));
  if (!parts) return null;
  const [, from, to, count = 1] = parts;
  const index = piles[from].length - Number(count);
  const card = piles[from][index] ?? UNKNOWN;
  return { from, index, card, to: to === "f" ? `f${card[1]}` : to };
}

/**
 * The move that would carry a card, and those on it, to a pile. Null if it cannot be written.
 * @param {ModeName} mode
 * @param {Piles} piles
 * @param {Place} place
 * @param {string} to
 */
export function moveTo(mode, piles, { pile, index }, to) {
  const count = piles[pile].length - index;
  if (to === pile || to === "stock" || to === "w") return null;
  if (to === "x") return `x${pile[1]}`;
  if (to[0] === "f") return count === 1 && pile[0] !== "f" ? `${pile}>f` : null;
  return `${pile}>${to}${MODES[mode].movesRuns && pile[0] === "t" ? `:${count}` : ""}`;
}

/**
 * Whether a card can be picked up at all.
 * @param {ModeName} mode
 * @param {Piles} piles
 * @param {Place} place
 */
export function lifts(mode, piles, { pile, index }) {
  const onTop = index === piles[pile].length - 1;
  return Boolean(piles[pile][index]) && (onTop || (MODES[mode].movesRuns && pile[0] === "t"));
}

/**
 * The moves that a tap on a card could mean, the most obvious first.
 * @param {ModeName} mode
 * @param {Piles} piles
 * @param {Place} place
 */
export function obviousMoves(mode, piles, place) {
  const targets = MODES[mode].targets(piles, place);
  return targets.flatMap((pile) => moveTo(mode, piles, place, pile) ?? []);
}

/**
 * The piles after a move. Cards that it would show stay unknown, and unchanged piles are shared.
 * @param {ModeName} mode
 * @param {Piles} piles
 * @param {string} move
 * @returns {Piles}
 */
export function foresee(mode, piles, move) {
  if (move === "r") return { ...piles, stock: unknown(piles.w.length), w: [] };
  const after = { ...piles };
  const step = stepOf(piles, move);
  if (step && step.to in piles) {
    const run = piles[step.from].slice(step.index);
    after[step.from] = piles[step.from].slice(0, step.index);
    after[step.to] = [...piles[step.to], ...(step.to === "x" ? [UNKNOWN] : run)];
  } else if (move === "d") {
    for (const pile of MODES[mode].drawsTo.slice(0, piles.stock.length)) {
      after.stock = after.stock.slice(1);
      after[pile] = [...after[pile], UNKNOWN];
    }
  }
  return after;
}

/**
 * A move in words, as "7 of hearts to column 3".
 * @param {Piles} piles The position before it.
 * @param {string} move
 */
export function describe(piles, move) {
  const step = stepOf(piles, move);
  if (!step) {
    const draw = "w" in piles ? "draw" : "deal";
    return { d: draw, r: "turn the waste over", finish: "cash in" }[move] ?? move;
  }
  if (step.to === "x") return `discard the ${cardName(step.card)}`;
  const target = step.to[0] === "f" ? "its foundation" : pileName(step.to).toLowerCase();
  return `${cardName(step.card)} to ${target}`;
}
