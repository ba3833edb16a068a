/** All that is known about one race, kept up to date across reconnects. */

/** @import { Board, Excerpt, Forecast, Ghosts, Race, Scores, WindowRequest as Window } from "messages" */
/** @import { Field, Score, Standing } from "./field.js" */
import { aboutMode } from "../games/index.js";
import { follow, unfollow } from "../shell/follow.js";
import { refused, server } from "../shell/server.js";
import { keep, recall } from "../shell/storage.js";
import { awaitsStart, followed } from "../shell/summons.js";
import { toast } from "../ui/toast.js";
import { LONGEST_PAUSE, OFFLINE_PATIENCE } from "./allowances.js";
import { noteCommitment } from "./commitments.js";
import { rank, spreadOf } from "./field.js";

/** @typedef {[time: number, score: number][]} Curve */

/** The rows of a large field that are enough to begin any scene. */
export const AT_FIRST = { leaders: 4 };

/** @implements {Field} */
export class Feed extends EventTarget {
  /** @type {Map<string, Board>} */
  boards = new Map();
  /** @type {Map<string, Curve>} */
  curves = new Map();
  /** @type {Standing[]} Best first. Of a large field, the rows of `excerpt`. */
  standings = [];
  /** @type {Excerpt | null} */
  excerpt = null;
  /** @type {Map<string, Standing>} The last that was heard of everyone who has been listed. */
  known = new Map();
  /** @type {Ghosts | null} The others' attempts, if this race is at a challenge's deal. */
  ghosts = null;
  /** @type {Forecast | null} */
  forecast = null;
  spectators = 0;
  /** @type {number | null} */
  idleAt = null;
  /** @type {number | null} When anybody last moved, as far as this page knows. */
  movedAt = null;
  /** Milliseconds of an untimed solo game's long pauses, up to its last move. */
  #away = 0;
  /** @type {string[]} Whose boards to ask for. */
  #picks = [];
  /** @type {Window} */
  #window = AT_FIRST;
  /** The window that the server was last told of, as JSON. */
  #told = JSON.stringify(AT_FIRST);
  /** @type {Scores["spread"]} */
  #spread;
  #signal;
  #key;

  /**
   * @param {string} code
   * @param {AbortSignal} signal
   * @param {{ newest?: boolean, key?: string | null, players?: string[] }} [options]
   *   `players` are listed in the first picture, whatever their places.
   * @returns {Promise<Feed>}
   */
  static open(code, signal, { newest = false, key = null, players = [] } = {}) {
    return new Promise((resolve, reject) => {
      /** @type {Feed | undefined} */
      let feed;
      const watch = async () => {
        const wanted = feed ? feed.#wanted() : { race: code, newest, players, window: AT_FIRST };
        const ask = () => server.ask({ type: "watch", key, ...wanted }, "race");
        const race = await ask().catch(async (error) => {
          if (key === null || !refused(error, "not_allowed")) throw error;
          const replaced = key;
          key = null;
          if (feed) feed.#key = null;
          return withoutCasterKey(await ask(), replaced);
        });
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
    this.mode = race.mode;
    this.race = race;
    this.refresh = refresh;
    this.#signal = signal;
    this.#key = key;
    this.#hearRace(race);
    hold(this.code, signal);

    this.#hear("race", (race) => this.#hearRace(race));
    this.#hear("scores", (scores) => {
      this.idleAt = scores.idle_at;
      this.#noteMove(scores.idle_at && scores.idle_at - this.#idleSpan);
      this.#spread = scores.spread;
      if (scores.excerpt && this.race.phase !== "over") this.#list(scores);
      this.#hearScores(scores.players);
    });
    this.#hear("board", (board) => {
      const { player: id, seq, score, status, re } = board;
      this.boards.set(id, board);
      if (id === server.me.id) this.#hearScores([{ id, seq, score, status }]);
      // A mover is not sent the scores, so their own move has to wind the idle clock.
      if (re === undefined) return;
      this.idleAt = Math.max(this.idleAt ?? 0, server.now() + this.#idleSpan);
      this.#noteMove(server.now());
    });
    this.#hear("spectators", ({ count }) => {
      this.spectators = count;
    });
    this.#hear("forecast", (forecast) => {
      this.forecast = forecast;
    });
    this.#hear("ghosts", (ghosts) => {
      this.ghosts = ghosts;
    });
    this.#hear("progress", ({ players }) => {
      for (const { id, points } of players) this.curves.set(id, /** @type {Curve} */ (points));
    });
  }

  get me() {
    return this.standings.find(({ id }) => id === server.me.id);
  }

  /** How many players there are. */
  get size() {
    return this.excerpt?.total ?? this.standings.length;
  }

  /** How many players are on each score. */
  get spread() {
    if (this.excerpt) return new Map(/** @type {[number, number][]} */ (this.#spread ?? []));
    return spreadOf(this.standings);
  }

  get over() {
    return this.race.phase === "over";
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

  /** The same without the time away from an untimed solo game. */
  get played() {
    return this.elapsed - this.#away - this.#pauseUntil(server.now());
  }

  /** Until when the race is sure to wait for this player, if they have lost the line. */
  get waitsUntil() {
    const { ends_at, settings } = this.race;
    const patience = this.me?.seq ? OFFLINE_PATIENCE : 1;
    const idle = (this.movedAt ?? server.now()) + patience * settings.idle_limit * 1000;
    return Math.min(ends_at ?? Infinity, idle);
  }

  get #idleSpan() {
    const waiting = this.standings.some(({ offline }) => offline);
    return this.race.settings.idle_limit * 1000 * (waiting ? OFFLINE_PATIENCE : 1);
  }

  /** @param {number | null} time */
  #noteMove(time) {
    if (time === null) return;
    this.#away += this.#pauseUntil(time);
    this.movedAt = time;
  }

  /** @param {number} time */
  #pauseUntil(time) {
    const { phase, settings } = this.race;
    if (!this.solo || settings.time_limit || phase !== "running") return 0;
    return Math.max(0, time - (this.movedAt ?? time) - LONGEST_PAUSE);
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

  /**
   * Say what is in view.
   * @param {Window} window The rows, if the field is large.
   * @param {string[]} [picks] The players whose boards and rows are wanted too.
   */
  look(window, picks = this.#picks) {
    const repicked = picks.join() !== this.#picks.join();
    [this.#window, this.#picks] = [window, picks];
    if (repicked) this.refresh();
    else this.#tellWindow();
  }

  /**
   * Fetch some players' scores so far. Those that come later are added as they are heard.
   * @param {() => string[]} players
   * @param {AbortSignal} signal
   * @returns {() => void} Fetches again.
   */
  followCurves(players, signal) {
    const ask = () => server.ask({ type: "progress", race: this.code, players: players() });
    return follow(ask, signal, { failed: () => {} });
  }

  #wanted() {
    this.#told = JSON.stringify(this.#window);
    return { race: this.code, players: this.#picks, window: this.#window };
  }

  #tellWindow() {
    if (this.excerpt && JSON.stringify(this.#window) !== this.#told) this.refresh();
  }

  /**
   * @template {"race" | "scores" | "board" | "spectators" | "forecast" | "ghosts" | "progress"} T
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
    if (this.solo) [this.#away, this.movedAt] = [race.players[0]?.away ?? 0, null];
    const order = new Map(this.standings.map(({ id }, index) => [id, index]));
    this.#list(race);
    if (this.excerpt) return this.#tellWindow();
    this.standings.sort((a, b) => (order.get(a.id) ?? a.seat) - (order.get(b.id) ?? b.seat));
    rank(this.standings);
  }

  /** @param {Race | Scores} picture The rows of an excerpt have their names, seats and places. */
  #list({ players, excerpt = null }) {
    this.excerpt = excerpt;
    this.standings = players.map(
      (row, seat) => /** @type {Standing} */ ({ seat, place: 1, ...row }),
    );
    for (const standing of this.standings) this.known.set(standing.id, standing);
  }

  /** @param {Score[]} scores */
  #hearScores(scores) {
    if (this.race.phase === "over") return;
    const byId = new Map(scores.map((score) => [score.id, score]));
    for (const standing of this.standings) {
      Object.assign(standing, byId.get(standing.id));
      const curve = this.curves.get(standing.id);
      if (curve && curve.at(-1)?.[1] !== standing.score) curve.push([this.elapsed, standing.score]);
    }
    if (!this.excerpt) rank(this.standings);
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

/**
 * The tournament's page would go on putting a kept key in its links.
 * @param {Race} race
 * @param {string} key One that was refused.
 */
function withoutCasterKey(race, key) {
  if (recall(`caster.${race.tournament}`, "") === key) keep(`caster.${race.tournament}`, "");
  toast("This caster's link does not work now, so you see what any spectator sees.");
  return race;
}
