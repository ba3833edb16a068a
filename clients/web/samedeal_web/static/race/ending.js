/** Asking before a game is ended short of its end. */

/** @import { Board, Race } from "messages" */
/** @import { Piles } from "../board/piles.js" */
import { MODES, pilesOf } from "../games/index.js";
import { server } from "../shell/server.js";
import { glance } from "../shell/summons.js";
import { chosen } from "../ui/dialog.js";
import { formatScore } from "../ui/format.js";

/** @type {Set<string>} The races whose tables are to auto-finish as soon as they are shown. */
export const toFinish = new Set();

/**
 * What the player wants done with a game, once they have been told what ending it would cost.
 * @param {Race["mode"]} mode
 * @param {Piles} piles
 * @param {{ title: string, verb: string, cost?: string, expected?: boolean }} words
 *   `expected` is for a button whose one purpose is to end the game, so that Enter agrees.
 * @returns {Promise<"end" | "finish" | null>}
 */
export function askToEnd(mode, piles, { title, verb, cost = "", expected = false }) {
  const { score, finish, winning } = MODES[mode];
  const now = formatScore(mode, score(piles));
  if (finish(piles) === null) {
    const detail = `Your game ends at ${now}, and that cannot be undone. ${cost}`;
    return chosen(title, detail.trim(), [["end", verb]], { wary: !expected });
  }
  const detail = `Auto-finish wins it at ${formatScore(mode, winning)}. Otherwise it ends at ${now}.`;
  return chosen("This game is as good as won", `${detail} ${cost}`.trim(), [
    ["end", verb],
    ["finish", "Auto-finish"],
  ]);
}

/**
 * The player's board in a race that is not on show. It may have moved on, on another device.
 * @param {string} race
 */
export async function boardIn(race) {
  /** @type {Board[]} */
  const heard = [];
  const listening = new AbortController();
  server.on("board", (board) => heard.push(board), listening.signal);
  await glance([race]);
  listening.abort();
  const board = heard.findLast((board) => board.race === race && board.player === server.me.id);
  return board && { ...board, piles: pilesOf(board.board) };
}
