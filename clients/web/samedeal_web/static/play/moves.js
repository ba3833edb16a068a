/** Reading and writing moves, and picturing one before the server answers. Legality is `legal`'s. */

/** @import { Piles, Place } from "../board/piles.js" */
/** @import { Mode } from "../ui/format.js" */
import { cardName, RANKS, UNKNOWN } from "../board/cards.js";
import { columnsOf, isVegas, pileName, unknown } from "../board/piles.js";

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
 * @param {Mode} mode
 * @param {Piles} piles
 * @param {Place} place
 * @param {string} to
 */
export function moveTo(mode, piles, { pile, index }, to) {
  const count = piles[pile].length - index;
  if (to === pile || to === "stock" || to === "w") return null;
  if (to === "x") return `x${pile[1]}`;
  if (to[0] === "f") return count === 1 && pile[0] !== "f" ? `${pile}>f` : null;
  return `${pile}>${to}${isVegas(mode) && pile[0] === "t" ? `:${count}` : ""}`;
}

/**
 * Whether a card can be picked up at all.
 * @param {Mode} mode
 * @param {Piles} piles
 * @param {Place} place
 */
export function lifts(mode, piles, { pile, index }) {
  const onTop = index === piles[pile].length - 1;
  return Boolean(piles[pile][index]) && (onTop || (isVegas(mode) && pile[0] === "t"));
}

/**
 * The moves that a tap on a card could mean, the most obvious first.
 * @param {Mode} mode
 * @param {Piles} piles
 * @param {Place} place
 */
export function obviousMoves(mode, piles, place) {
  const columns = columnsOf(mode);
  let targets = ["x", ...columns];
  if (isVegas(mode)) {
    // Going round to the right lets a second tap try the other place where a card fits.
    const start = columns.indexOf(place.pile) + 1;
    const round = [...columns.slice(start), ...columns.slice(0, start)];
    const alreadyAtFoot = start > 0 && place.index === 0;
    targets = ["f", ...round.filter((pile) => piles[pile].length || !alreadyAtFoot)];
  }
  if (place.pile[0] === "f") return [];
  return targets.flatMap((pile) => moveTo(mode, piles, place, pile) ?? []);
}

/**
 * The piles after a move. Cards that it would show stay unknown, and unchanged piles are shared.
 * @param {Mode} mode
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
    const targets = isVegas(mode) ? Array(mode === "vegas-3" ? 3 : 1).fill("w") : columnsOf(mode);
    for (const pile of targets.slice(0, piles.stock.length)) {
      after.stock = after.stock.slice(1);
      after[pile] = [...after[pile], UNKNOWN];
    }
  }
  return after;
}

/**
 * The moves that take every card home, or null unless they are sure to. With nothing face down
 * and nothing buried in the waste, the lowest card left is always on top of its pile.
 * @param {Mode} mode
 * @param {Piles} piles
 */
export function finishingMoves(mode, piles) {
  if (!isVegas(mode) || piles.stock.length || piles.w.length > 1) return null;
  const left = ["w", ...columnsOf(mode)].flatMap((pile) =>
    piles[pile].map((card) => ({ pile, card })),
  );
  if (!left.length || left.some(({ card }) => card === UNKNOWN)) return null;
  left.sort((a, b) => RANKS.indexOf(a.card[0]) - RANKS.indexOf(b.card[0]));
  return left.map(({ pile }) => `${pile}>f`);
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
