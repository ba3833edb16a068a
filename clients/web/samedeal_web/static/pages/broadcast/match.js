/** One race on a broadcast: its players with their boards, from the countdown to the result. */

/** @import { Board, Broadcast } from "messages" */
/** @import { Feed } from "../../race/feed.js" */
/** @import { Standing } from "../../race/field.js" */
import { BoardView } from "../../board/board.js";
import { MODES, passesOf, pilesOf, undealt } from "../../games/index.js";
import { forecastBar } from "../../race/forecast.js";
import { raceClock, secondsToStart, statusBadge } from "../../race/labels.js";
import { server } from "../../shell/server.js";
import { fill, h, write } from "../../ui/dom.js";
import { formatClock, formatScore, ordinal } from "../../ui/format.js";
import { seatColour } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { formatPoints, shapeOf } from "../tournaments/words.js";
import { fittedName, ROWS, ranking } from "./ranking.js";

/** The most players who all have their boards shown. Of more, the two leaders have. */
const EVERYONE = 4;
/** Milliseconds for which a leader's board stays, however the lead changes hands. */
const STAY = 6000;
const CLOCK_ERROR = 1000;

export class Match {
  #seats = h("div", { class: "cast-seats" });
  #list = h("div", { class: "cast-list" });
  #banner = h("div", { class: "cast-banner" });
  #note = h("p", { class: "cast-note" });
  element = h("div", { class: "cast-match" }, this.#seats, this.#list, this.#note, this.#banner);
  /** @type {Map<string, ReturnType<typeof seat>>} */
  #shown = new Map();
  #pickedAt = 0;
  #forecast;
  #wantsBoards;
  #signal;

  /**
   * @param {Feed} feed
   * @param {boolean} wantsBoards
   * @param {AbortSignal} signal
   */
  constructor(feed, wantsBoards, signal) {
    this.feed = feed;
    this.clock = raceClock(feed, signal);
    this.#wantsBoards = wantsBoards && feed.mode in MODES;
    this.#signal = signal;
    this.#forecast = forecastBar(feed);
    this.#list.after(this.#forecast.element);
    this.#seats.classList.toggle("narrow", !!MODES[feed.mode]?.narrow);
  }

  /** @param {Broadcast} [told] The race's tournament. */
  show(told) {
    const { feed } = this;
    const { race, standings, size, over, me } = feed;
    const playing = !!me && me.status === "playing" && !over;
    const open = feed.casting || (race.settings.watch !== "sealed" && race.opens_at === null);
    const boards = this.#wantsBoards && open && !playing;
    this.element.classList.toggle("boardless", !boards);
    this.#pick();

    const [first, second] = standings;
    const leader = race.phase !== "countdown" && second && first.place !== second.place && first.id;
    for (const [id, shown] of this.#shown) {
      const player = feed.known.get(id);
      if (player) shown.showPlayer(player, id === leader, over ? "" : standingOf(id, race, told));
      if (boards) shown.showBoard(race.phase === "countdown" ? undefined : feed.boards.get(id));
    }
    const rows = (size > EVERYONE ? standings : []).map(({ id, name, bot, place, score }) => ({
      player: { id, name, bot },
      place,
      score: formatScore(race.mode, score),
    }));
    redraw(this.#list, [rows, size], () => ranking(rows, size));
    // A forecast from before the delay was made longer is ahead of the boards.
    const current = feed.forecast && feed.forecast.time <= feed.elapsed + CLOCK_ERROR;
    this.#forecast.element.hidden = !(current && race.phase === "running");
    this.#forecast.show(feed.forecast?.players);
    const countdown =
      race.phase === "countdown" && `Starts in ${formatClock(secondsToStart(race) * 1000)}`;
    redraw(this.#banner, [countdown, over && standings], () =>
      countdown ? h("h2", { class: "number" }, countdown) : over && verdict(feed),
    );
    const fogged = boards && !feed.casting && race.settings.watch === "fog" && !over;
    const note = playing
      ? "This browser is playing, so it shows no cards. Broadcast from another one."
      : !open
        ? "The boards are sealed. The scores are live."
        : fogged && "A card marked ? has not been seen by every player yet.";
    redraw(this.#note, note, () => this.#wantsBoards && note);
  }

  #pick() {
    const { feed } = this;
    const crowd = feed.size > EVERYONE;
    const wanted = feed.standings.slice(0, crowd ? 2 : EVERYONE).sort((a, b) => a.seat - b.seat);
    const ids = wanted.map(({ id }) => id);
    const settled = crowd && !feed.over && server.now() < this.#pickedAt + STAY;
    if (settled || ids.join() === [...this.#shown.keys()].join()) return;
    this.#pickedAt = server.now();
    for (const [id, { leave }] of this.#shown) if (!ids.includes(id)) leave();
    this.#shown = new Map(
      wanted.map(({ id }) => [id, this.#shown.get(id) ?? seat(feed.mode, this.#signal)]),
    );
    this.#seats.dataset.seats = String(ids.length);
    fill(
      this.#seats,
      [...this.#shown.values()].map(({ element }) => element),
    );
    feed.look({ leaders: ROWS }, this.#wantsBoards ? ids : []);
  }
}

/**
 * Where a player stood in the tournament when they sat down, once that says anything.
 * @param {string} id
 * @param {Feed["race"]} race
 * @param {Broadcast} [told]
 */
function standingOf(id, race, told) {
  const table = told?.tables.find((table) => table.race === race.race);
  const row = [...(table?.players ?? []), ...(told?.info.standings ?? [])].find(
    ({ player }) => player.id === id,
  );
  if (!told || !row) return "";
  const { info } = told;
  if (shapeOf(info) === "bracket") return `Seed ${row.seeding}`;
  if (info.round < 2 && !row.races) return "";
  const points = formatPoints(info, row.points);
  const unit = shapeOf(info) === "field" ? "in all" : row.points === 1 ? "point" : "points";
  return `${ordinal(row.rank)} · ${points} ${unit}`;
}

/** @param {Feed} feed */
function verdict({ standings, solo }) {
  const [first, second] = standings;
  const ruled = standings.find(({ ruled }) => ruled)?.ruled;
  const name = h("bdi", {}, first.name);
  const onTime = second && first.score === second.score && second.seq > 0;
  const words =
    solo || !second
      ? [name, first.status === "won" ? " cleared the table" : " has finished"]
      : first.place === second.place
        ? ["A draw"]
        : [name, onTime ? " wins on time" : " wins"];
  return ruled
    ? [h("h2", {}, "The organiser has set the result"), h("p", {}, h("bdi", {}, ruled.note))]
    : h("h2", {}, words);
}

/**
 * @param {Feed["mode"]} mode
 * @param {AbortSignal} signal
 */
function seat(mode, signal) {
  const leaving = new AbortController();
  signal.addEventListener("abort", () => leaving.abort(), { signal: leaving.signal });
  const [name, about, score] = [h("h2"), h("p"), h("strong", { class: "cast-score number" })];
  const cloth = h("div", { class: "cast-board" });
  const plate = h("header", {}, h("div", {}, name, about), score);
  const element = h("section", { class: "cast-seat" }, plate, cloth);
  /** @type {BoardView | undefined} */
  let view;
  /** @type {Board | undefined} */
  let drawn;

  /**
   * @param {Standing} player
   * @param {boolean} leading
   * @param {string} standing
   */
  function showPlayer(player, leading, standing) {
    element.style.setProperty("--colour", seatColour(player.seat));
    element.setAttribute("aria-label", `Board of ${player.name}`);
    element.classList.toggle("leading", leading);
    redraw(name, player.name, () => fittedName(player));
    redraw(about, [standing, player.status, player.offline], () => [
      standing && h("span", {}, standing),
      statusBadge(player),
    ]);
    write(score, formatScore(mode, player.score));
  }

  /** @param {Board | undefined} board */
  function showBoard(board) {
    if (!view) {
      view = new BoardView(mode, leaving.signal);
      cloth.append(view.element);
    }
    if (board === drawn) return;
    drawn = board;
    if (board) view.show(pilesOf(board.board), passesOf(board.board));
    else view.show(undealt(mode), null, false);
  }

  return { element, showPlayer, showBoard, leave: () => leaving.abort() };
}
