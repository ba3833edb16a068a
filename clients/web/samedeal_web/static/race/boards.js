/** Boards side by side, and the standings from which the viewer picks them. */

import { BoardView } from "../board/board.js";
/** @import { Board } from "messages" */
/** @import { KnownField, Standing } from "./field.js" */
import { MODES, passesOf, pilesOf } from "../games/index.js";
import { fill, h, write } from "../ui/dom.js";
import { formatScore } from "../ui/format.js";
import { avatar, playerName, seatColour } from "../ui/players.js";
import { toast } from "../ui/toast.js";
import { AT_FIRST } from "./feed.js";
import { statusBadge } from "./labels.js";
import { standingsList } from "./standings.js";

/** @typedef {Pick<Board, "board" | "score" | "status">} Picture */

const MOST = 8;
/** Milliseconds between two changes of the boards, each of which has them all sent again. */
const CHANGE_EVERY = { small: 2000, large: 5000, largeAndSeated: 30_000 };

export class Boards {
  element = h("div", { class: "boards" });
  /** @type {string[]} In the order in which they are shown. */
  picks;
  /** Whether the viewer has chosen the boards. */
  chosen = false;
  #changedAt = -Infinity;
  /** @type {Map<string, ReturnType<typeof frame>>} */
  #frames = new Map();
  #feed;
  #signal;
  #picked;

  /**
   * @param {KnownField} feed
   * @param {AbortSignal} signal
   * @param {() => void} picked Told of each change of the picks.
   * @param {string} [wanted] A player who must be among those shown at first.
   */
  constructor(feed, signal, picked, wanted) {
    this.#feed = feed;
    this.#signal = signal;
    this.#picked = picked;
    this.element.classList.toggle("narrow-boards", MODES[feed.mode].narrow);
    const named = feed.known.get(wanted ?? "");
    const first = new Set(
      [named, feed.me, ...feed.standings].flatMap((player) => player?.id ?? []),
    );
    this.picks = this.#bySeat([...first].slice(0, AT_FIRST.leaders));
    this.#hang();
  }

  /** Whether there are more players than are shown at first. */
  get crowded() {
    return this.#feed.size > AT_FIRST.leaders;
  }

  get players() {
    return this.picks.flatMap((id) => this.#feed.known.get(id) ?? []);
  }

  /** @param {string} id */
  elementOf(id) {
    return this.#frames.get(id)?.element;
  }

  /**
   * @param {(id: string) => Picture | undefined} pictureOf
   * @param {boolean} [animated]
   * @param {{ id: string, score: number }[]} [scores] Of the field's leaders, shown or not.
   */
  show(pictureOf, animated = true, scores = this.#feed.standings) {
    const [first, second] = scores.toSorted((a, b) => b.score - a.score);
    const leader = second && first.score > second.score && first.id;
    for (const [id, frame] of this.#frames) {
      const picture = pictureOf(id);
      if (picture) frame.show(picture, animated);
      frame.element.classList.toggle("leading", id === leader);
    }
  }

  /** Unless the viewer has chosen, give the place of a board to a player who has passed it. */
  followLeaders() {
    const { standings, excerpt, me } = this.#feed;
    const pause = CHANGE_EVERY[excerpt ? (me ? "largeAndSeated" : "large") : "small"];
    if (this.chosen || performance.now() - this.#changedAt < pause) return;
    // One who has dropped out of an excerpt is behind all of its leaders.
    const scoreOf = (/** @type {string} */ id) =>
      id === me?.id ? Infinity : (standings.find((row) => row.id === id)?.score ?? -Infinity);
    const leaders = standings.slice(0, AT_FIRST.leaders).map(({ id }) => id);
    const wanted = [...new Set([...this.picks, ...leaders])]
      .sort((a, b) => scoreOf(b) - scoreOf(a) || 0)
      .slice(0, AT_FIRST.leaders);
    const coming = wanted.filter((id) => !this.picks.includes(id));
    const picks = this.picks.flatMap((id) => (wanted.includes(id) ? id : coming.splice(0, 1)));
    picks.push(...coming);
    if (picks.join() === this.picks.join()) return;
    this.#changedAt = performance.now();
    this.#pick(picks);
  }

  /** Mark those who have lost the line, which only a race in play can tell. */
  showLines() {
    for (const [id, frame] of this.#frames) frame.showLine(!!this.#feed.known.get(id)?.offline);
  }

  /**
   * The standings, which also have the feed ask for the boards.
   * @param {boolean} ticked Whether each row has a box to tick for its board.
   */
  picker(ticked) {
    const mark = (/** @type {Standing} */ { id, name, seat }) =>
      h("input", {
        type: "checkbox",
        checked: this.picks.includes(id),
        "aria-label": `Show the board of ${name}`,
        "data-key": `pick ${id}`,
        style: { "accent-color": seatColour(seat) },
        onclick: (/** @type {Event} */ event) => this.#toggle(id) || event.preventDefault(),
      });
    const picks = () => this.picks;
    const look = { ...AT_FIRST, picks, mark: ticked ? mark : undefined };
    return standingsList(this.#feed, "Standings", look);
  }

  /** @param {string} id */
  #toggle(id) {
    const picks = this.picks.includes(id)
      ? this.picks.filter((other) => other !== id)
      : [...this.picks, id];
    if (picks.length > MOST) {
      toast(`Up to ${MOST} boards fit. Untick one first.`);
      return false;
    }
    this.chosen = true;
    this.#pick(this.#bySeat(picks));
    return true;
  }

  /** @param {string[]} picks */
  #pick(picks) {
    this.picks = picks;
    this.#hang();
    this.#picked();
  }

  /** @param {string[]} ids */
  #bySeat(ids) {
    const seatOf = (/** @type {string} */ id) => this.#feed.known.get(id)?.seat ?? 0;
    return ids.toSorted((a, b) => seatOf(a) - seatOf(b));
  }

  #hang() {
    const { mode } = this.#feed;
    this.#frames = new Map(
      this.players.map((player) => [
        player.id,
        this.#frames.get(player.id) ?? frame(mode, player, this.#signal),
      ]),
    );
    this.element.dataset.boards = String(this.#frames.size);
    fill(
      this.element,
      [...this.#frames.values()].map(({ element }) => element),
    );
  }
}

/**
 * @param {KnownField["mode"]} mode
 * @param {Standing} player
 * @param {AbortSignal} signal
 */
function frame(mode, player, signal) {
  const view = new BoardView(mode, signal);
  const [status, score] = [h("span", { class: "grow" }), h("strong", { class: "number" })];
  const element = h(
    "section",
    { class: "frame felt", "aria-label": `Board of ${player.name}` },
    h("header", {}, avatar(player, seatColour(player.seat)), playerName(player), status, score),
    view.element,
  );
  /** @type {Picture | undefined} */
  let shown;
  let offline = false;
  /**
   * @param {Picture} picture
   * @param {boolean} animated
   */
  const show = (picture, animated) => {
    if (picture === shown) return;
    shown = picture;
    const { board } = picture;
    view.show(pilesOf(board), passesOf(board), animated);
    write(score, formatScore(mode, picture.score));
    fill(status, statusBadge({ ...picture, offline }));
  };
  /** @param {boolean} lost */
  const showLine = (lost) => {
    if (lost === offline) return;
    offline = lost;
    if (shown) fill(status, statusBadge({ ...shown, offline }));
  };
  return { element, show, showLine };
}
