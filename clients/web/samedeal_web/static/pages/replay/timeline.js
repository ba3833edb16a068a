/** Several players' frames on one clock, with a position in them that can play, step and jump. */

/** @import { Frame } from "messages" */

/** A longer wait than this is cut short in playback, or a solo game left overnight would take it. */
const LONGEST_WAIT = 4000;

export class Timeline {
  /** @type {Map<string, Frame[]>} */
  frames = new Map();
  /** @type {{ player: string, frame: Frame }[]} Every move of the players shown, in order. */
  moves = [];
  /** How many of them have been made. */
  made = 0;
  time = 0;

  /**
   * @param {(player: string) => Promise<Frame[]>} framesOf
   * @param {number} duration
   */
  constructor(framesOf, duration) {
    this.framesOf = framesOf;
    this.duration = duration;
  }

  get last() {
    return this.moves[this.made - 1];
  }

  /** @param {string[]} players */
  async load(players) {
    const missing = players.filter((id) => !this.frames.has(id));
    await Promise.all(missing.map(async (id) => this.frames.set(id, await this.framesOf(id))));
  }

  /** @param {string[]} players */
  include(players) {
    const moves = players.flatMap((player) =>
      (this.frames.get(player) ?? []).slice(1).map((frame) => ({ player, frame })),
    );
    this.moves = moves.sort((a, b) => a.frame.time - b.frame.time);
    this.duration = Math.max(this.duration, this.moves.at(-1)?.frame.time ?? 0);
    this.seek(this.time);
  }

  /** @param {string} player */
  frameOf(player) {
    const newest = this.moves.findLast(
      (move, index) => index < this.made && move.player === player,
    );
    return newest?.frame ?? this.frames.get(player)?.[0];
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, 0), this.duration);
    this.made = this.time
      ? this.moves.findLastIndex(({ frame }) => frame.time <= this.time) + 1
      : 0;
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    const next = this.moves[this.made]?.frame.time ?? this.duration;
    this.seek(Math.max(this.time + milliseconds, next - LONGEST_WAIT));
  }

  /** @param {number} moves Moves made in the same millisecond are still one step each. */
  step(moves) {
    this.made = Math.min(Math.max(this.made + moves, 0), this.moves.length);
    this.time = this.last?.frame.time ?? 0;
  }

  /**
   * @param {string} player
   * @param {number} seq
   */
  jump(player, seq) {
    const index = this.moves.findIndex((move) => move.player === player && move.frame.seq === seq);
    this.step(index + 1 - this.made);
  }
}
