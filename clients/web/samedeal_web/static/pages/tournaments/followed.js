/** Keeps one tournament and its rounds up to date, across reconnects. */

/** @import { Standing, Tournament, TournamentRound } from "messages" */
/** @import { Visit } from "../../shell/router.js" */
import { follow } from "../../shell/follow.js";
import { server } from "../../shell/server.js";
import { fill } from "../../ui/dom.js";
import { readCode } from "../../ui/format.js";
import { explain } from "../../ui/problem.js";

export class Followed {
  /** @type {Map<string, Standing>} */
  standings = new Map();
  /** Known to an organiser. */
  casterKey = "";
  /** @type {Map<number, TournamentRound>} */
  #rounds = new Map();
  /** The rounds that are asked for, or known as they ended. */
  #asked = new Set();
  #changed;

  /**
   * @param {Tournament} tournament
   * @param {() => void} changed
   */
  constructor(tournament, changed) {
    this.tournament = tournament;
    this.code = tournament.tournament;
    this.#changed = changed;
  }

  get organising() {
    return this.tournament.organisers.includes(server.me.id);
  }

  get ended() {
    return this.tournament.phase === "over" || this.tournament.phase === "cancelled";
  }

  get mine() {
    return this.standings.get(server.me.id);
  }

  /** @param {string} id */
  player(id) {
    return this.standings.get(id)?.player ?? { id, name: "…", bot: false };
  }

  /**
   * A round's tables. Those of an earlier round are fetched when first wanted.
   * @param {number} round
   */
  tables(round) {
    if (round < this.tournament.round && !this.#asked.has(round)) {
      this.#asked.add(round);
      server
        .ask({ type: "tournament_round", tournament: this.code, round })
        .catch(() => this.#asked.delete(round));
    }
    return this.#rounds.get(round)?.tables ?? [];
  }

  /** @param {Tournament} tournament */
  take(tournament) {
    const known = this.standings;
    const moved = tournament.standings.some(({ player }) => !known.has(player.id));
    // A ruling rewrites an old round, and so does an entry that has moved to another player.
    if (moved || tournament.rulings.length !== this.tournament.rulings.length) this.#asked.clear();
    const standings = toldApart(tournament.standings);
    this.tournament = { ...tournament, standings };
    this.standings = new Map(standings.map((row) => [row.player.id, row]));
    this.casterKey = tournament.caster_key ?? this.casterKey;
    this.#changed();
  }

  /** @param {TournamentRound} round */
  takeRound(round) {
    this.#rounds.set(round.round, round);
    this.#changed();
  }
}

/**
 * Players of one name each get the end of their id, as on their own pages.
 * @param {Standing[]} standings
 */
function toldApart(standings) {
  /** @type {Map<string, number>} */
  const bearers = new Map();
  for (const { player } of standings) bearers.set(player.name, (bearers.get(player.name) ?? 0) + 1);
  return standings.map((row) => {
    const { id, name } = row.player;
    if (bearers.get(name) === 1) return row;
    return { ...row, player: { ...row.player, name: `${name} #${id.slice(-6)}` } };
  });
}

/**
 * @param {Visit} visit
 * @param {(followed: Followed) => () => void} begin Builds the page, and gives what updates it.
 */
export function followTournament({ root, params, signal }, begin) {
  const code = readCode(params.code);
  /** @type {Followed | undefined} */
  let followed;
  let update = () => {};
  server.on(
    "tournament",
    (tournament) => {
      if (tournament.tournament !== code) return;
      if (!followed) {
        followed = new Followed(tournament, () => update());
        update = begin(followed);
      }
      followed.take(tournament);
    },
    signal,
  );
  server.on(
    "tournament_round",
    (round) => round.tournament === code && followed?.takeRound(round),
    signal,
  );
  follow(() => server.ask({ type: "watch_tournament", tournament: code, tables: true }), signal, {
    stop: () => ({ type: "unwatch_tournament", tournament: code }),
    failed: (error) => fill(root, explain(error)),
  });
}
