/** Keeps one tournament and its rounds up to date, across reconnects. */

/** @import { Player, Standing, Tournament, TournamentRound, WindowRequest as Window } from "messages" */
/** @import { Visit } from "../../shell/router.js" */
import { follow } from "../../shell/follow.js";
import { readCode } from "../../shell/links.js";
import { server } from "../../shell/server.js";
import { fill } from "../../ui/dom.js";
import { explain } from "../../ui/problem.js";

/** @typedef {{ window: Window, tables_window: Window }} View The rows of a large field in view. */

export class Followed {
  /** Known to an organiser. */
  casterKey = "";
  /** @type {TournamentRound | undefined} The present round, as `view` has it. */
  present;
  /** @type {Map<string, Player>} Everyone who has been listed. */
  #players = new Map();
  /** @type {Map<string, TournamentRound>} By round and window. */
  #fetched = new Map();
  /** Which of those are asked for, or up to date. */
  #asked = new Set();
  #changed;

  /**
   * @param {Tournament} tournament
   * @param {View} view
   * @param {() => void} changed
   * @param {() => Promise<void>} refresh Tells the server of `view`, and is sent it afresh.
   */
  constructor(tournament, view, changed, refresh) {
    this.tournament = tournament;
    this.code = tournament.tournament;
    this.view = view;
    this.#changed = changed;
    this.refresh = refresh;
  }

  get organising() {
    return this.tournament.organisers.includes(server.me.id);
  }

  get ended() {
    return this.tournament.phase === "over" || this.tournament.phase === "cancelled";
  }

  get mine() {
    return this.tournament.standings.find(({ player }) => player.id === server.me.id);
  }

  /** @param {string} id */
  player(id) {
    return this.#players.get(id) ?? { id, name: "…", bot: false };
  }

  /** @param {Partial<View>} part */
  look(part) {
    const view = { ...this.view, ...part };
    if (!this.tournament.excerpt || same(view, this.view)) return;
    this.view = view;
    this.refresh();
  }

  /**
   * A round's tables. Those that are not being followed live are fetched when first wanted.
   * @param {number} round
   * @param {Window} window
   * @param {boolean} [all] For an arena, whose pushes have only each player's last table.
   */
  round(round, window, all = false) {
    const { excerpt, round: latest } = this.tournament;
    const pushed = this.present?.round === round ? this.present : undefined;
    if (round > latest) return undefined;
    if (round === latest && !all && (!excerpt || same(window, this.view.tables_window)))
      return pushed;
    const key = JSON.stringify([round, round === latest, excerpt && window, all]);
    if (!this.#asked.has(key)) {
      this.#asked.add(key);
      this.fetch(round, window).then(
        (tables) => {
          this.#fetched.set(key, tables);
          this.#changed();
        },
        () => this.#asked.delete(key),
      );
    }
    return this.#fetched.get(key) ?? pushed;
  }

  /** Have whatever was fetched be fetched again when it is next wanted. */
  expire() {
    this.#asked.clear();
  }

  /**
   * @param {number} round
   * @param {Window} window
   */
  async fetch(round, window) {
    const wanted = { tournament: this.code, round, window };
    const tables = await server.ask({ type: "tournament_round", ...wanted }, "tournament_round");
    this.#meet(tables);
    return tables;
  }

  /** @param {Tournament} tournament */
  take(tournament) {
    const { excerpt, rulings } = tournament;
    const standings = toldApart(tournament.standings);
    const stranger = (/** @type {Standing} */ { player }) => !this.#players.has(player.id);
    // A ruling rewrites an old round, and so does an entry that has moved to another player.
    const moved = !excerpt && standings.some(stranger);
    if (moved || rulings.length !== this.tournament.rulings.length) this.#asked.clear();
    this.tournament = { ...tournament, standings };
    for (const { player } of standings) this.#players.set(player.id, player);
    this.casterKey = tournament.caster_key ?? this.casterKey;
    this.#changed();
  }

  /** @param {TournamentRound} round */
  takePresent(round) {
    this.present = round;
    this.#meet(round);
    this.#changed();
  }

  /** @param {TournamentRound} round In an excerpt each seat says whose it is. */
  #meet({ tables }) {
    for (const { player, namesake } of tables.flatMap(({ seats }) => seats)) {
      if (player) this.#players.set(player.id, namesake ? tagged(player) : player);
    }
  }
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/**
 * Players of one name each get the end of their id, as on their own pages.
 * @param {Standing[]} standings
 */
function toldApart(standings) {
  /** @type {Map<string, number>} */
  const bearers = new Map();
  for (const { player } of standings) bearers.set(player.name, (bearers.get(player.name) ?? 0) + 1);
  return standings.map((row) =>
    row.namesake || bearers.get(row.player.name) !== 1
      ? { ...row, player: tagged(row.player) }
      : row,
  );
}

/** @param {Player} player */
function tagged(player) {
  return { ...player, name: `${player.name} #${player.id.slice(-6)}` };
}

/**
 * @param {Visit} visit
 * @param {View} view What to ask for at first.
 * @param {(followed: Followed) => () => void} begin Builds the page, and gives what updates it.
 */
export function followTournament({ root, params, signal }, view, begin) {
  const code = readCode(params.code);
  /** @type {Followed | undefined} */
  let followed;
  let update = () => {};
  server.on(
    "tournament",
    (tournament) => {
      if (tournament.tournament !== code) return;
      if (!followed) {
        followed = new Followed(tournament, view, () => signal.aborted || update(), again);
        update = begin(followed);
      }
      followed.take(tournament);
    },
    signal,
  );
  server.on(
    "tournament_round",
    (round) => round.tournament === code && round.re === undefined && followed?.takePresent(round),
    signal,
  );
  const watch = () =>
    server.ask({
      type: "watch_tournament",
      tournament: code,
      tables: true,
      ...(followed?.view ?? view),
    });
  const again = follow(watch, signal, {
    stop: () => ({ type: "unwatch_tournament", tournament: code }),
    failed: (error) => fill(root, explain(error)),
  });
}
