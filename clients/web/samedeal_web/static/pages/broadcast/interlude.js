/** A broadcast with no race on: a lobby, the pause between rounds, the end, or what went wrong. */

/** @import { Tournament } from "messages" */
/** @import { Feed } from "../../race/feed.js" */
/** @import { Row } from "./ranking.js" */
import { server } from "../../shell/server.js";
import { localTime } from "../../ui/dates.js";
import { h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { redraw } from "../../ui/redraw.js";
import { progress } from "../tournaments/progress.js";
import { fieldSize, formatPoints } from "../tournaments/words.js";
import { ROWS, ranking } from "./ranking.js";

export class Interlude {
  #news = h("div", { class: "cast-news" });
  #list = h("div", { class: "cast-list" });
  element = h("div", { class: "cast-interlude" }, this.#news, this.#list);

  /**
   * @param {string} title
   * @param {string} detail
   * @param {Row[]} [rows]
   * @param {number} [total]
   */
  say(title, detail, rows = [], total = 0) {
    redraw(this.#news, [title, detail], () => [
      h("h2", { class: "number" }, h("bdi", {}, title)),
      detail && h("p", {}, detail),
    ]);
    redraw(this.#list, [rows, total], () => ranking(rows, total));
  }

  /** @param {Feed} feed */
  showLobby(feed) {
    const { phase, settings, players, challenge } = feed.race;
    if (phase === "cancelled")
      return this.say(challenge ? "This race became a challenge" : "This race was called off", "");
    feed.look({ leaders: ROWS });
    const rows = players.map((player) => ({ player, score: player.ready ? "ready" : "" }));
    const taken = `${feed.size} of ${plural(settings.seats, "seat")} taken`;
    this.say("Waiting for the players", taken, rows, feed.size);
  }

  /** @param {Tournament} tournament */
  showTournament(tournament) {
    const { phase, standings, round } = tournament;
    const rows = standings.map(({ player, rank, points, status }) => ({
      player,
      place: round ? rank : undefined,
      score: round ? formatPoints(tournament, points) : "",
      out: !["active", "paused"].includes(status),
    }));
    const now = progress(tournament, server.now(), { deadline: false });
    const first = standings.filter(({ rank }) => rank === 1);
    const size = fieldSize(tournament);
    if (phase !== "over" || first.length === 0) this.say(now, detail(tournament), rows, size);
    else this.say(winners(first, tournament.podium?.[0] ?? first.length), now, rows, size);
  }
}

/**
 * @param {Tournament["standings"]} first
 * @param {number} count
 */
function winners(first, count) {
  // Isolated, so that a name written from right to left does not turn the sentence round.
  const [one, two] = first.map(({ player }) => `\u2068${player.name}\u2069`);
  if (count === 1) return `${one} is the champion`;
  return `${count === 2 ? `${one} and ${two}` : `${count} players`} share first place`;
}

/** @param {Tournament} tournament */
function detail(tournament) {
  const { phase, format, open, closes_at, to_play, held, next_round_at } = tournament;
  if (phase === "lobby") return `${plural(fieldSize(tournament), "player")} entered`;
  if (phase !== "running") return "";
  if (format === "league" && open)
    return `${to_play ?? 0} still to play · closes ${localTime(closes_at ?? 0)}`;
  return format === "arena" && open && !held
    ? "Waiting for the next pairing"
    : next_round_at
      ? `Standings after round ${tournament.round}`
      : "";
}
