/** All that is known about one challenge, kept up to date across reconnects. */

/** @import { Attempt, Challenge, Excerpt, WindowRequest as Window } from "messages" */
/** @import { Field, Standing } from "../race/field.js" */
import { follow, unfollow } from "../shell/follow.js";
import { server } from "../shell/server.js";

/** @typedef {{ challenge: string } | { mode: Challenge["mode"], day?: string | null }} Subject */

/** The rows of a large field that are enough to say who leads, and to begin a replay. */
export const LEADERS = 4;

/** @implements {Field} */
export class ChallengeFeed extends EventTarget {
  /** @type {Standing[]} Best first, and last any that has no rank. */
  standings = [];
  /** @type {Excerpt | null} */
  excerpt = null;
  /** @type {Map<string, Standing>} The last that was heard of everyone who has been listed. */
  known = new Map();
  /** Only finished attempts are listed. */
  over = true;
  /** @type {Window} */
  #window = { leaders: LEADERS };
  /** The window that the server was last told of, as JSON. */
  #told = JSON.stringify(this.#window);
  /** @type {string[]} */
  #picks = [];
  /** @type {Map<string, number>} */
  #seats = new Map([[server.me.id, 0]]);

  /**
   * @param {Subject} subject A challenge by its code, or a daily deal.
   * @param {AbortSignal} signal
   * @returns {Promise<ChallengeFeed>}
   */
  static open(subject, signal) {
    return new Promise((resolve, reject) => {
      /** @type {ChallengeFeed | undefined} */
      let feed;
      // Once the code is known, midnight cannot turn one day's deal into the next.
      let code = "challenge" in subject ? subject.challenge : undefined;
      const stop = () => (code ? ending(code) : undefined);
      const watch = async () => {
        const window = feed ? feed.#wanted() : { leaders: LEADERS };
        const named = Boolean(code);
        const challenge = await server.ask(
          "mode" in subject && !code
            ? { type: "watch_daily", ...subject }
            : { type: "watch_challenge", challenge: code ?? "", window },
          "challenge",
        );
        code = challenge.challenge;
        if (signal.aborted && !named) unfollow(stop());
        if (feed || signal.aborted) return;
        feed = new ChallengeFeed(challenge, signal, again);
        resolve(feed);
      };
      const again = follow(watch, signal, {
        stop,
        failed: (error) => (feed ? feed.dispatchEvent(new Event("gone")) : reject(error)),
      });
    });
  }

  /**
   * @param {Challenge} challenge
   * @param {AbortSignal} signal
   * @param {() => Promise<void>} refresh Has the picture sent again.
   */
  constructor(challenge, signal, refresh) {
    super();
    this.code = challenge.challenge;
    this.mode = challenge.mode;
    this.challenge = challenge;
    this.refresh = refresh;
    this.#list();
    const hear = (/** @type {Challenge} */ heard) => {
      if (heard.challenge !== this.code) return;
      // A reply is never stale, even from a store that has come back without its last writes.
      if (heard.version < this.challenge.version && heard.re === undefined) return;
      this.challenge = heard;
      this.#list();
      this.#tellWindow();
      this.dispatchEvent(new Event("change"));
    };
    server.on("challenge", hear, signal);
  }

  get me() {
    return this.standings.find(({ id }) => id === server.me.id);
  }

  get size() {
    return this.excerpt?.total ?? this.standings.length;
  }

  /**
   * Call now, and after each picture.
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
   * @param {string[]} [picks] The players who stay listed on every page.
   */
  look(window, picks = this.#picks) {
    [this.#window, this.#picks] = [window, picks];
    this.#tellWindow();
  }

  /**
   * A number that stays with a player, for their colour. The reader's is 0.
   * @param {string} id
   */
  seatOf(id) {
    const seat = this.#seats.get(id) ?? this.#seats.size;
    this.#seats.set(id, seat);
    return seat;
  }

  /**
   * @param {Attempt} attempt
   * @returns {Standing}
   */
  standingOf({ player, rank, score, time, won, moved, assisted, race, unlisted: why }) {
    const [place, seat] = [rank ?? 0, this.seatOf(player.id)];
    const status = won ? "won" : "finished";
    const unlisted = moved === false ? "no_move" : why;
    return { ...player, place, seat, seq: 0, score, status, time, assisted, race, unlisted };
  }

  #wanted() {
    this.#told = JSON.stringify(this.#window);
    return this.#window;
  }

  #tellWindow() {
    if (this.excerpt && JSON.stringify(this.#window) !== this.#told) this.refresh();
  }

  #list() {
    const { standings, excerpt, mine, against } = this.challenge;
    const aside = [mine, against].flatMap((attempt) => (attempt ? this.standingOf(attempt) : []));
    const sent = standings.map((attempt) => this.standingOf(attempt));
    for (const row of [...aside, ...sent]) this.known.set(row.id, row);
    const ids = new Set([...sent.map(({ id }) => id), server.me.id, ...this.#picks]);
    const order = (/** @type {Standing} */ { place }) => place || Number.MAX_SAFE_INTEGER;
    this.standings = [...ids]
      .flatMap((id) => this.known.get(id) ?? [])
      .sort((a, b) => order(a) - order(b));
    const page = excerpt?.page.map((index) => this.standings.indexOf(sent[index])) ?? [];
    this.excerpt = excerpt ? { ...excerpt, page } : null;
  }
}

/**
 * @param {string} challenge
 * @returns {import("messages").Request}
 */
function ending(challenge) {
  return { type: "unwatch_challenge", challenge };
}
