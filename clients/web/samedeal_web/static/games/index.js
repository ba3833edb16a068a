/** The games, one module for each. */

/** @import { Board } from "messages" */
/** @import { Piles } from "../board/piles.js" */
/** @import { GameKind, Mode, ModeName } from "./mode.js" */
import { unknown } from "../board/piles.js";
import { acesUp } from "./aces-up.js";
import { vegas } from "./vegas.js";

/** @typedef {Board["board"]["game"]} GameName */

export const GAMES = /** @type {Record<GameName, GameKind<Board["board"]>>} */ ({
  "aces-up": acesUp,
  vegas,
});

/** @type {Record<ModeName, Mode>} */
export const MODES = Object.assign({}, ...Object.values(GAMES).map(({ modes }) => modes));

/**
 * What a list can say of any mode, even one that is newer than this page.
 * @param {ModeName} name
 * @returns {Pick<Mode, "title" | "opening" | "winning" | "dollars">}
 */
export function aboutMode(name) {
  return MODES[name] ?? { title: name, opening: 0, winning: 1, dollars: false };
}

/** @param {ModeName} mode */
export function gameOf(mode) {
  return Object.values(GAMES).find(({ modes }) => mode in modes) ?? GAMES["aces-up"];
}

/**
 * @param {ModeName} mode
 * @returns {Piles}
 */
export function undealt(mode) {
  return { stock: unknown(52), ...Object.fromEntries(MODES[mode].piles.map((pile) => [pile, []])) };
}

/** @param {Board["board"]} view */
export function pilesOf(view) {
  return GAMES[view.game].piles(view);
}

/** @param {Board["board"]} view */
export function passesOf(view) {
  return GAMES[view.game].passes(view);
}
