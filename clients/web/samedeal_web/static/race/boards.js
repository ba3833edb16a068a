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

export class Boards {
  element = h("div", { class: "boards" });
  /** @type {string[]} */
  picks;
  /** @type {Map<string, ReturnType<typeof frame>>} */
  #frames = new Map();
  #feed;
  #signal;
  #picked;

  /**
   * @param {KnownField} feed
   * @param {AbortSignal} signal
   * @param {() => void} picked Told of each change that the viewer makes.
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
    this.picks = [...first].slice(0, AT_FIRST.leaders);
    this.#hang();
  }

  /** Whether there are more players than are shown at first. */
  get crowded() {
    return this.#feed.size > AT_FIRST.leaders;
  }

  /** In the order of their seats, which stays put as scores change. */
  get players() {
    return this.picks
      .flatMap((id) => this.#feed.known.get(id) ?? [])
      .sort((a, b) => a.seat - b.seat);
  }

  /**
   * @param {(id: string) => Picture | undefined} pictureOf
   * @param {boolean} [animated]
   */
  show(pictureOf, animated = true) {
    const scores = [...this.#frames.keys()].map((id) => pictureOf(id)?.score ?? -Infinity);
    const best = Math.max(...scores);
    const alone = scores.length > 1 && scores.filter((score) => score === best).length === 1;
    for (const [id, frame] of this.#frames) {
      const picture = pictureOf(id);
      if (picture) frame.show(picture, animated);
      frame.element.classList.toggle("leading", alone && picture?.score === best);
    }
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
    return standingsList(this.#feed, "Standings", { picks, mark: ticked ? mark : undefined });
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
    this.picks = picks;
    this.#hang();
    this.#picked();
    return true;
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
