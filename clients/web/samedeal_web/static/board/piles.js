/**
 * Any game as 52 cards in named piles, each from bottom to top. The names are those in moves
 * (`t1`, `w`, `fS`), with `stock`, and `x` for the discards of Aces Up.
 */

import { SUITS, UNKNOWN } from "./cards.js";

/** @typedef {Record<string, string[]>} Piles */
/** @typedef {{ pile: string, index: number }} Place A card's place. An empty pile's is index -1. */

/** @param {number} count */
export function unknown(count) {
  return Array(count).fill(UNKNOWN);
}

/** @param {number} count */
export function columnNames(count) {
  return Array.from({ length: count }, (_, index) => `t${index + 1}`);
}

/**
 * @param {Piles} piles
 * @param {string} pile
 * @returns {Place}
 */
export function topOf(piles, pile) {
  return { pile, index: piles[pile].length - 1 };
}

/** @param {string} pile */
export function pileName(pile) {
  if (pile[0] === "t") return `Column ${pile[1]}`;
  if (pile[0] === "f") return `Foundation of ${SUITS[pile[1]]}`;
  return pile === "w" ? "Waste" : pile === "x" ? "Discards" : "Stock";
}
