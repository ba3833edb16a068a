/**
 * Chooses what a broadcast shows. With the caster's key the server puts back every message and
 * every time by the delay, so nothing here knows more than the screen may tell.
 */

/** @import { Broadcast } from "messages" */
/** @import { Screen } from "./screen.js" */
import { Feed } from "../../race/feed.js";
import { raceTitle } from "../../race/labels.js";
import { follow } from "../../shell/follow.js";
import { refused, server } from "../../shell/server.js";
import { every } from "../../ui/dom.js";
import { sentence } from "../../ui/format.js";
import { kindOf, progress } from "../tournaments/progress.js";
import { shapeOf } from "../tournaments/words.js";
import { Interlude } from "./interlude.js";
import { Match } from "./match.js";

const ASK_EVERY = 1000;
/** Milliseconds for which a table's result stays up, and a tournament's that has a sequel. */
const RESULT = 6000;
const LAST_LOOK = 60_000;

export class Director {
  #screen;
  #key;
  #signal;
  #keyRefused = false;
  #interlude = new Interlude();
  /** The tournament that is asked about, if any. */
  #tournament = "";
  /** Whether to go from table to table, or stay with one race and its rematches. */
  #roaming = false;
  /** @type {Broadcast | undefined} */
  #told;
  /** @type {{ code: string, table: number, leaving: AbortController, match?: Match } | undefined} */
  #race;
  /** The tournament hears of a result a moment after its race, and lists it until then. */
  #shown = new Set();
  /** The round in which the race on the screen was last seen in play. */
  #round = "";
  /** When this page first saw that race's result. */
  #overAt = 0;
  #leavesAt = 0;
  /** @type {[title: string, detail: string] | undefined} */
  #problem;

  /**
   * @param {Screen} screen
   * @param {string | null} key
   * @param {AbortSignal} signal
   */
  constructor(screen, key, signal) {
    this.#screen = screen;
    this.#key = key;
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#leaveRace());
    every(250, () => this.#update(), signal);
  }

  /** @param {string} code */
  followTournament(code) {
    this.#roaming = true;
    this.#askAbout(code);
  }

  /**
   * @param {string} code
   * @param {{ table?: number, newest?: boolean }} [options]
   */
  async followRace(code, { table = 0, newest = true } = {}) {
    this.#leaveRace();
    const leaving = new AbortController();
    const { signal } = leaving;
    this.#race = { code, table, leaving };
    try {
      const feed = await Feed.open(code, signal, { key: this.#key, newest });
      if (signal.aborted) return;
      if (this.#key !== null && !feed.casting && !this.#roaming) this.#dropKey();
      this.#race.match = new Match(feed, this.#screen.showsBoards, signal);
      if (feed.race.tournament && !this.#tournament) this.#askAbout(feed.race.tournament);
      feed.onChange(() => this.#update(), signal);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  #leaveRace() {
    this.#race?.leaving.abort();
    this.#race = undefined;
    this.#round = "";
  }

  /** @param {string} code */
  #askAbout(code) {
    this.#tournament = code;
    let asking = false;
    const ask = async () => {
      if (asking || this.#problem) return;
      asking = true;
      const request = { tournament: this.#tournament, key: this.#key };
      try {
        this.#hear(await server.ask({ type: "broadcast", ...request }, "broadcast"));
      } catch (error) {
        if (this.#key === null || !refused(error, "not_allowed")) throw error;
        this.#dropKey();
        this.#startAfresh();
      } finally {
        asking = false;
      }
    };
    const again = follow(ask, this.#signal, { failed: (error) => this.#fail(error) });
    every(ASK_EVERY, again, this.#signal);
  }

  /** @param {Broadcast} told */
  #hear(told) {
    if (this.#signal.aborted) return;
    const before = this.#told;
    this.#told = told;
    const listed = told.tables.some(({ race }) => race === this.#race?.code);
    if (before && before.delay !== told.delay && this.#roaming && !listed) this.#startAfresh();
    // Whoever opens an old tournament has come for its result, so only a new sequel leads on.
    if (before && !before.info.next && told.info.next) this.#leavesAt = server.now() + LAST_LOOK;
    this.#update();
  }

  #dropKey() {
    this.#key = null;
    this.#keyRefused = true;
  }

  /** Another key or delay is another moment of the tournament, which has its own best table. */
  #startAfresh() {
    this.#shown.clear();
    if (this.#roaming) this.#leaveRace();
    else if (this.#race) this.followRace(this.#race.code);
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!refused(error)) return reportError(error);
    const title = error.code === "not_found" ? "Nothing here" : "That did not work";
    this.#problem = [title, sentence(error.message)];
    this.#update();
  }

  #update() {
    if (this.#problem) {
      this.#interlude.say(...this.#problem);
      return this.#screen.show(this.#interlude.element);
    }
    if (this.#roaming) this.#findTable();
    else this.#findRematch();
    const match = this.#race?.match;
    if (match) this.#showRace(match);
    else if (this.#told && !this.#race) this.#showTournament(this.#told);
    this.#screen.flag({
      live: match?.feed.race.phase === "running",
      delay: (match ? match.feed.race.delay : this.#told?.delay) ?? 0,
      keyRefused: this.#keyRefused,
    });
  }

  #findTable() {
    this.#overAt = this.#race?.match?.feed.over ? this.#overAt || server.now() : 0;
    if (this.#race && this.#overAt && server.now() > this.#overAt + RESULT) {
      this.#shown.add(this.#race.code);
      this.#leaveRace();
    }
    const best = this.#told?.tables.find(({ race }) => !this.#shown.has(race));
    if (best && !this.#race) this.followRace(best.race, { table: best.table });
    // A sequel has a caster's key of its own, so a caster stays with the result.
    const next = this.#key === null && this.#leavesAt && this.#told?.info.next;
    if (next && server.now() > this.#leavesAt) [this.#tournament, this.#leavesAt] = [next, 0];
  }

  #findRematch() {
    const race = this.#race?.match?.feed.race;
    if (race?.rematch && race.offer?.state === "started") this.followRace(race.rematch);
    else if (race?.phase === "cancelled" && race.previous)
      this.followRace(race.previous, { newest: false });
  }

  /** @param {Match} match */
  #showRace(match) {
    const { race, me } = match.feed;
    const info = this.#told?.info;
    if (info && race.phase !== "over") this.#round = progress(info, server.now());
    const numbered = info && shapeOf(info) !== "field" && this.#round !== "Final";
    const table = numbered && this.#race?.table && `Table ${this.#race.table}`;
    const round = info
      ? [this.#round, table, raceTitle({ mode: race.mode, kind: "casual" })]
      : [race.previous ? "Rematch" : "Same Deal"];
    this.#screen.title(info?.name ?? raceTitle(race), round.filter(Boolean).join(" · "));
    // A seat is sent its race as it is, which would run ahead of the stream.
    const spoils = me && this.#told?.delay;
    if (spoils) this.#interlude.say("This browser is playing", "Broadcast from another one.");
    else if (race.starts_at === null) this.#interlude.showLobby(match.feed);
    else {
      match.show(this.#told);
      return this.#screen.show(match.element, match.clock);
    }
    this.#screen.show(this.#interlude.element);
  }

  /** @param {Broadcast} told */
  #showTournament({ info }) {
    this.#screen.title(info.name, kindOf(info));
    this.#interlude.showTournament(info);
    this.#screen.show(this.#interlude.element);
  }
}
