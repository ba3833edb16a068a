/** All that is known about one race, kept up to date across reconnects. */

/** @import { Board, Race, Racer } from "messages" */
import { aboutMode } from "../games/index.js";
import { follow, unfollow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { awaitsStart, followed } from "../shell/summons.js";
import { noteCommitment } from "./commitments.js";

/** @typedef {Racer & { seat: number, place: number }} Standing */
/** @typedef {[time: number, score: number][]} Curve */

export class Feed extends EventTarget {
  /** @type {Map<string, Board>} */
  boards = new Map();
  /** @type {Map<string, Curve>} */
  curves = new Map();
  /** @type {Standing[]} Best first. */
  standings = [];
  spectators = 0;
  /** @type {number | null} */
  idleAt = null;
  /** @type {string[]} Whose boards to ask for. */
  #picks = [];
  #signal;
  #key;

  /**
   * @param {string} code
   * @param {AbortSignal} signal
   * @param {{ newest?: boolean, key?: string | null }} [options]
   * @returns {Promise<Feed>}
   */
  static open(code, signal, { newest = false, key = null } = {}) {
    return new Promise((resolve, reject) => {
      /** @type {Feed | undefined} */
      let feed;
      const watch = async () => {
        const wanted = feed ? { race: feed.code, players: feed.#picks } : { race: code, newest };
        const race = await server.ask({ type: "watch", players: [], key, ...wanted }, "race");
        if (feed) return;
        if (signal.aborted) return unfollow(ending(race.race));
        feed = new Feed(race, signal, key, again);
        resolve(feed);
      };
      hold(code, signal);
      const again = follow(watch, signal, {
        stop: () => feed && ending(feed.code),
        failed: (error) => (feed ? feed.dispatchEvent(new Event("gone")) : reject(error)),
      });
    });
  }

  /**
   * @param {Race} race
   * @param {AbortSignal} signal
   * @param {string | null} key
   * @param {() => Promise<void>} refresh Has every picture sent again.
   */
  constructor(race, signal, key, refresh) {
    super();
    this.code = race.race;
    this.race = race;
    this.refresh = refresh;
    this.#signal = signal;
    this.#key = key;
    this.#hearRace(race);
    hold(this.code, signal);

    this.#hear("race", (race) => this.#hearRace(race));
    this.#hear("scores", ({ players, idle_at }) => {
      this.idleAt = idle_at;
      this.#hearScores(players);
    });
    this.#hear("board", (board) => {
      const { player: id, seq, score, status, re } = board;
      this.boards.set(id, board);
      if (id === server.me.id) this.#hearScores([{ id, seq, score, status }]);
      // A mover is not sent the scores, so their own move has to wind the idle clock.
      if (re !== undefined) this.idleAt = server.now() + this.race.settings.idle_limit * 1000;
    });
    this.#hear("spectators", ({ count }) => {
      this.spectators = count;
    });
    this.#hear("progress", ({ players }) => {
      for (const { id, points } of players) this.curves.set(id, /** @type {Curve} */ (points));
    });
  }

  get me() {
    return this.standings.find(({ id }) => id === server.me.id);
  }

  get solo() {
    return this.race.settings.seats === 1;
  }

  /** Milliseconds of racing so far, or in all. */
  get elapsed() {
    const { phase, starts_at, ends_at } = this.race;
    const now = phase === "over" && ends_at ? ends_at : server.now();
    return Math.max(0, now - (starts_at ?? now));
  }

  get casting() {
    return this.#key !== null;
  }

  /**
   * Call now, and after each message about the race.
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  onChange(listener, signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /** @param {string[]} players */
  pick(players) {
    this.#picks = players;
    this.refresh();
  }

  /**
   * Fetch the scores so far. Those that come later are added as they are heard.
   * @param {AbortSignal} signal
   */
  loadCurves(signal) {
    follow(() => server.ask({ type: "progress", race: this.code }), signal, { failed: () => {} });
  }

  /**
   * @template {"race" | "scores" | "board" | "spectators" | "progress"} T
   * @param {T} type
   * @param {(message: import("../shell/server.js").MessageOf<T>) => void} take
   */
  #hear(type, take) {
    server.on(
      type,
      (message) => {
        if (/** @type {{ race: string }} */ (message).race !== this.code) return;
        take(message);
        this.dispatchEvent(new Event("change"));
      },
      this.#signal,
    );
  }

  /** @param {Race} race */
  #hearRace(race) {
    this.race = race;
    noteCommitment(race);
    const order = new Map(this.standings.map(({ id }, index) => [id, index]));
    this.standings = race.players
      .map((player, seat) => ({ ...player, seat, place: 1 }))
      .sort((a, b) => (order.get(a.id) ?? a.seat) - (order.get(b.id) ?? b.seat));
    this.#rank();
  }

  /** @param {Pick<Racer, "id" | "seq" | "score" | "status">[]} scores */
  #hearScores(scores) {
    if (this.race.phase === "over") return;
    const byId = new Map(scores.map((score) => [score.id, score]));
    for (const standing of this.standings) {
      Object.assign(standing, byId.get(standing.id));
      const curve = this.curves.get(standing.id);
      if (curve && curve.at(-1)?.[1] !== standing.score) curve.push([this.elapsed, standing.score]);
    }
    this.#rank();
  }

  /** The sort is stable, so of two equal scores the one reached first stays ahead. */
  #rank() {
    this.standings.sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || b.score - a.score);
    this.standings.forEach((standing, index, all) => {
      const level = index > 0 && all[index - 1].score === standing.score;
      standing.place = standing.rank ?? (level ? all[index - 1].place : index + 1);
    });
  }
}

/**
 * How far a score is on the way to a win, from 0 to 1.
 * @param {Race["mode"]} mode
 * @param {number} score
 */
export function shareOfWin(mode, score) {
  const { opening, winning } = aboutMode(mode);
  return (score - opening) / (winning - opening);
}

/**
 * @param {string} race
 * @param {AbortSignal} signal
 */
function hold(race, signal) {
  followed.add(race);
  signal.addEventListener("abort", () => followed.delete(race));
}

/**
 * A lobby in which the player is ready is still followed, so that its start calls them back.
 * @param {string} race
 * @returns {import("messages").Request | false}
 */
function ending(race) {
  return !awaitsStart(race) && { type: "unwatch", race };
}
