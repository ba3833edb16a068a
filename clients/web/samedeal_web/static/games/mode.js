/** All that differs between the games, as the rest of the client asks for it. */

/** @import { Board, Race } from "messages" */
/** @import { Layout, Room } from "../board/layout.js" */
/** @import { Piles, Place } from "../board/piles.js" */

/** @typedef {Race["mode"]} ModeName */
/** @typedef {{ pass: number, passes: number }} Passes */

/**
 * @typedef {object} Mode One way to play a game.
 * @property {string} title
 * @property {number} opening The score of an untouched deal.
 * @property {number} winning
 * @property {boolean} dollars
 * @property {string[]} rules
 * @property {string[]} tips Strategy. `bench/habits.py` measures what each is worth.
 * @property {string} motto Stands under the title at the table.
 * @property {boolean} narrow Whether its board is taller than wide.
 * @property {string[]} piles All but the stock, in the order in which a keyboard visits them.
 * @property {string[]} drawsTo Where each card of one draw goes.
 * @property {boolean} movesRuns Whether several cards of a column move together.
 * @property {string} spentMove What a tap on an empty stock asks for.
 * @property {(room: Room) => Layout} layOut
 * @property {(piles: Piles) => number} score
 * @property {(piles: Piles, place: Place) => string[]} targets Of a tap, the most obvious first.
 * @property {(place: Place, card: string) => { move: string } | { reason: string }} whyNot
 *   Of a tap that did nothing: a move for the server to refuse, or words.
 * @property {(piles: Piles) => string[] | null} finish Moves that are sure to win, if there are any.
 */

/**
 * @template {Board["board"]} View
 * @typedef {object} GameKind
 * @property {string} title
 * @property {Partial<Record<ModeName, Mode>>} modes
 * @property {Variant} variant
 * @property {(view: View) => Piles} piles
 * @property {(view: View) => Passes | null} passes
 */

/**
 * @typedef {object} Variant The choice among a game's modes. The first option is the default.
 * @property {string} key Its name among the preferences.
 * @property {string} label
 * @property {{ value: unknown, words: string, mode: ModeName }[]} options
 */

export {};
