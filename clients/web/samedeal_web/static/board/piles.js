/**
 * Either game as 52 cards in named piles, each from bottom to top. The names are those in moves
 * (`t1`, `w`, `fS`), with `stock`, and `x` for the discards of Aces Up.
 */

/** @import { Board } from "messages" */
/** @import { Mode } from "../ui/format.js" */
import { MODES } from "../ui/format.js";
import { RANKS, SUITS, UNKNOWN } from "./cards.js";

/** @typedef {Record<string, string[]>} Piles */
/** @typedef {{ pile: string, index: number }} Place A card's place. An empty pile's is index -1. */

export const FOUNDATIONS = Object.keys(SUITS).map((suit) => `f${suit}`);

/** @param {number} count */
export function unknown(count) {
  return Array(count).fill(UNKNOWN);
}

/** @param {Mode} mode */
export function isVegas(mode) {
  return mode.startsWith("vegas");
}

/** @param {Mode} mode */
export function columnsOf(mode) {
  return Array.from({ length: isVegas(mode) ? 7 : 4 }, (_, index) => `t${index + 1}`);
}

/**
 * @param {Mode} mode
 * @returns {Piles}
 */
export function undealt(mode) {
  const others = [...(isVegas(mode) ? ["w", ...FOUNDATIONS] : ["x"]), ...columnsOf(mode)];
  return { stock: unknown(52), ...Object.fromEntries(others.map((pile) => [pile, []])) };
}

/** @param {Board["board"]} view */
export function pilesOf(view) {
  /** @type {Piles} */
  const piles = { stock: unknown(view.stock) };
  if (view.game === "aces-up") {
    piles.x = unknown(52 - view.stock - view.columns.flat().length);
  } else {
    piles.w = [...unknown(view.waste_size - view.waste.length), ...view.waste];
    for (const suit in SUITS) {
      piles[`f${suit}`] = [...RANKS.slice(0, view.foundations[suit])].map((rank) => rank + suit);
    }
  }
  view.columns.forEach((column, index) => {
    piles[`t${index + 1}`] = "up" in column ? [...unknown(column.down), ...column.up] : [...column];
  });
  return piles;
}

/**
 * @param {Mode} mode
 * @param {Piles} piles
 */
export function scoreOf(mode, piles) {
  const home = isVegas(mode) ? FOUNDATIONS.flatMap((pile) => piles[pile]) : piles.x;
  return MODES[mode].opening + home.length * (isVegas(mode) ? 5 : 1);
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
