/**
 * The player's own game: the server's newest board, with the moves made since laid over it.
 * A move that is known to be legal shows at once. Any other wish waits for the next `legal`.
 */

/** @import { Board } from "messages" */
/** @import { Piles } from "../board/piles.js" */
/** @import { Cause } from "../shell/outbox.js" */
/** @import { ModeName } from "../games/mode.js" */
import { passesOf, pilesOf, undealt } from "../games/index.js";
import { parcelFor, reportDropped, sendLast } from "../shell/outbox.js";
import { refused, server } from "../shell/server.js";
import { foresee, stepOf } from "./moves.js";

/**
 * @typedef {object} Wish
 * @property {() => string[]} moves What would grant it, best first, on the piles as they are then.
 * @property {(move: string | null) => void} [settled] Told which was played, if any.
 */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(move: string, before: Piles) => void} played
 * @property {(reason: string) => void} refused
 * @property {() => void} resync Asks the server to send the board again.
 */

const RETRY = 700;
const MOST_WISHES = 30;

export class Game {
  /** @type {Board | null} */
  board = null;
  /** @type {Piles} */
  piles;
  /** @type {Piles} The board's own piles, which `piles` shares wherever nothing has moved since. */
  #confirmed;
  /** @type {Map<number, { move: string, undone?: Piles }>} By `seq`, acknowledged or not. */
  #moves = new Map();
  /** @type {Piles[]} The position before each move that stands, as far back as this page saw. */
  #history = [];
  /** @type {Wish[]} */
  #wishes = [];
  #seq = 0;
  /** The last `seq` up to which the server's game is known to be this table's. */
  #answered = 0;
  /** @type {Board | null} Newer than `board`, if it may hold moves that are not this table's. */
  #newest = null;
  /** Whether the server has refused the next move as out of order. */
  #disputed = false;
  #keep;
  /** @type {number | null} The last `seq` sent. Null until the server says where it stands. */
  #sent = null;
  /** Rises whenever the moves in flight are written off, so that their refusals are ignored. */
  #attempt = 0;
  #listener;

  /**
   * @param {string} race
   * @param {ModeName} mode
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(race, mode, listener, signal) {
    this.race = race;
    this.mode = mode;
    this.piles = this.#confirmed = undealt(mode);
    this.#listener = listener;
    this.#keep = parcelFor(race, signal);
    signal.addEventListener("abort", () => this.#halt());
    server.addEventListener(
      "state",
      () => ["offline", "refused"].includes(server.state) && this.#halt(),
      { signal },
    );
  }

  /** Whether the server has answered every move. */
  get settled() {
    return this.board?.seq === this.#seq;
  }

  /** Which pass through the stock this is, counting a turn of the waste still on its way. */
  get passes() {
    const known = this.board && passesOf(this.board.board);
    if (!known) return null;
    const { pass, passes } = known;
    return { pass: pass + this.#unanswered().filter(({ move }) => move === "r").length, passes };
  }

  /** @param {Board} board */
  hear(board) {
    const { seq, status, re } = board;
    this.#newest = board;
    if (re === undefined) {
      if (seq < this.#answered) {
        // A store that failed over has lost moves that it acknowledged. They are sent again.
        const mendable = this.#moves.has(seq + 1) && status === "playing";
        const lost = Array(this.#answered - seq).fill("");
        if (!mendable) reportDropped(this.race, seq + 1, [...lost, ...this.#pending()], "lost");
        if (!mendable) this.#forget(seq);
        this.#sent = this.#answered = seq;
      } else if (this.#disputed && seq > this.#answered) {
        this.#drop("overtaken");
      }
      this.#disputed = false;
      this.#sent ??= this.#answered;
    }
    this.#settle();
  }

  /** Take the newest board, unless it is yet to be seen whose moves led to it. */
  #settle() {
    const board = this.#newest;
    if (board && this.#answered === this.#seq && board.seq > this.#seq) this.#forget(board.seq);
    const mending =
      board && this.board && board.seq < this.board.seq && this.#moves.has(board.seq + 1);
    if (board && board.seq === this.#answered && !mending) {
      [this.board, this.#newest] = [board, null];
      this.#confirmed = pilesOf(board.board);
      this.#picture();
    }
    this.#send();
    this.#grant();
  }

  /** @param {Wish} wish */
  wish(wish) {
    if (this.board?.status !== "playing" || this.#wishes.length >= MOST_WISHES) {
      return wish.settled?.(null);
    }
    this.#wishes.push(wish);
    this.#grant();
  }

  /**
   * Play a move that the caller knows to be legal, without waiting for `legal`.
   * @param {string} move
   */
  play(move) {
    const before = this.piles;
    const undone = move === "undo" ? this.#history.pop() : undefined;
    if (move !== "undo") this.#history.push(before);
    this.#moves.set(++this.#seq, { move, undone });
    this.#send();
    this.#listener.played(move, before);
    this.#picture();
  }

  /**
   * Ask why a move is not legal. A refused move uses no `seq`.
   * @param {string} move
   */
  async askWhyNot(move) {
    if (!this.settled || this.#sent !== this.#seq || this.board?.legal.includes(move)) return;
    try {
      await server.ask({ type: "move", race: this.race, seq: this.#seq + 1, move });
    } catch (error) {
      if (refused(error, "illegal_move")) this.#listener.refused(error.message);
    }
  }

  /**
   * Whether a move is sure to be accepted: it was legal, and its piles have not changed since.
   * @param {string} move
   */
  allows(move) {
    const legal = this.board?.legal.includes(move) ?? false;
    if (this.settled) return legal;
    if (this.#unanswered().some(({ move }) => move === "undo" || move === "finish")) return false;
    if (move === "d") return this.piles.stock.length > 0;
    const step = legal ? stepOf(this.#confirmed, move) : null;
    return (
      step !== null &&
      [step.from, step.to].every(
        (pile) => pile === "x" || this.piles[pile] === this.#confirmed[pile],
      )
    );
  }

  #grant() {
    while (this.#wishes.length) {
      const [wish] = this.#wishes;
      const moves = wish.moves();
      // Ahead of the server, a lesser choice must wait: a better one may have become legal.
      const move = (this.settled ? moves : moves.slice(0, 1)).find((move) => this.allows(move));
      if (!move && !this.settled) return;
      this.#wishes.shift();
      wish.settled?.(move ?? null);
      if (move) this.play(move);
    }
  }

  #unanswered() {
    return [...this.#moves].filter(([seq]) => seq > (this.board?.seq ?? 0)).map(([, made]) => made);
  }

  #picture() {
    this.piles = this.#unanswered().reduce(
      (piles, { move, undone }) => undone ?? foresee(this.mode, piles, move),
      this.#confirmed,
    );
    this.#listener.changed();
  }

  /** The moves that the server is not known to have. */
  #pending() {
    return [...this.#moves].filter(([seq]) => seq > this.#answered).map(([, { move }]) => move);
  }

  #send() {
    const [first, pending] = [this.#answered + 1, this.#pending()];
    this.#keep(first, pending);
    while (this.#sent !== null && this.#sent < this.#seq) {
      const [seq, attempt] = [++this.#sent, this.#attempt];
      sendLast(this.race, first, pending.slice(0, seq - first + 1)).then(
        () => {
          if (attempt !== this.#attempt) return;
          this.#answered = seq;
          this.#settle();
        },
        (error) => attempt === this.#attempt && this.#recover(error),
      );
    }
  }

  /** @param {unknown} error */
  #recover(error) {
    if (!refused(error)) throw error;
    this.#halt();
    if (error.code === "disconnected") return;
    const passing = ["unavailable", "rate_limited"].includes(error.code);
    this.#disputed = error.code === "out_of_order";
    if (!passing && !this.#disputed) {
      if (error.code === "wrong_phase") this.#drop("late");
      else this.#forget(this.#answered);
      this.#settle();
      this.#picture();
      this.#listener.refused(error.message);
    }
    setTimeout(this.#listener.resync, passing ? RETRY : 0);
  }

  /** @param {Cause} cause */
  #drop(cause) {
    reportDropped(this.race, this.#answered + 1, this.#pending(), cause);
    this.#forget(this.#answered);
  }

  #halt() {
    this.#attempt++;
    this.#sent = null;
  }

  /** @param {number} seq Where the server says that the game stands. */
  #forget(seq) {
    this.#moves.clear();
    this.#history = [];
    this.#seq = this.#answered = seq;
    this.#attempt++;
    // They were made on cards that are no longer there.
    for (const wish of this.#wishes.splice(0)) wish.settled?.(null);
    if (this.#sent !== null) this.#sent = seq;
  }
}
