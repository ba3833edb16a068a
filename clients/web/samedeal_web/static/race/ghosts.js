/** Earlier attempts at the same deal, racing beside the player on the player's own clock. */

/** @import { Ghost, Ghosts } from "messages" */
/** @import { Feed } from "./feed.js" */
/** @import { Field, Standing } from "./field.js" */
import { aboutMode } from "../games/index.js";
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { every, h } from "../ui/dom.js";
import { rank, spreadOf } from "./field.js";
import { rivals } from "./rivals.js";

/** As the server has it: the most attempts that it sends every one of. */
const SMALL_FIELD = 16;
const TICK = 200;

/** @implements {Field} */
class GhostField extends EventTarget {
  /** @type {Standing[]} */
  standings = [];
  /** @type {Ghost[]} */
  ghosts = [];
  /** How many attempts there are, of which `ghosts` may be a sample. */
  total = 0;
  excerpt = null;
  over = false;
  #feed;
  #drawn = "";

  /** @param {Feed} feed */
  constructor(feed) {
    super();
    this.#feed = feed;
    this.mode = feed.mode;
  }

  get me() {
    return this.standings.find(({ recorded }) => !recorded);
  }

  get size() {
    return this.standings.length;
  }

  get spread() {
    return spreadOf(this.standings);
  }

  look() {}

  /**
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  onChange(listener, signal) {
    this.addEventListener("change", listener, { signal });
    listener();
  }

  /** Move everyone on to the present. */
  advance() {
    const { me, ghosts, played } = this.#feed;
    this.ghosts = ghosts?.ghosts.map(apartFromPlayer) ?? [];
    this.total = ghosts?.total ?? 0;
    const before = new Map(this.standings.map((row, index) => [row.id, { ...row, index }]));
    let seats = Math.max(1, before.size);
    const recorded = this.ghosts.map((ghost) => {
      const seat = before.get(ghost.player.id)?.seat ?? seats++;
      return { ...this.#at(ghost, played), seat };
    });
    const order = (/** @type {Standing} */ row) => before.get(row.id)?.index ?? row.seat;
    this.standings = [...(me ? [{ ...me, rank: null }] : []), ...recorded];
    rank(this.standings.sort((a, b) => order(a) - order(b)));
    const drawn = JSON.stringify([this.standings, this.total]);
    if (drawn !== this.#drawn) this.dispatchEvent(new Event("change"));
    this.#drawn = drawn;
  }

  /**
   * @param {Ghost} ghost
   * @param {number} time
   * @returns {Omit<Standing, "seat">}
   */
  #at({ player, points }, time) {
    const { opening, winning } = aboutMode(this.mode);
    const reached = points.findLastIndex(([at]) => at <= time);
    const score = points[reached]?.[1] ?? opening;
    const done = score === winning ? "won" : "finished";
    const status = reached === points.length - 1 ? done : "playing";
    return { ...player, seq: 0, place: 1, score, status, recorded: true };
  }
}

/**
 * In practice the player's own attempt is one of the ghosts, and needs a row of its own.
 * @param {Ghost} ghost
 */
function apartFromPlayer(ghost) {
  const { id } = ghost.player;
  return id === server.me.id
    ? { ...ghost, player: { ...ghost.player, id: `${id} before` } }
    : ghost;
}

/**
 * Put the ghosts' scores beside the table. They come before the first board, and settle the size
 * of their box then, so that one who arrives later moves no card.
 * @param {Feed} feed
 * @param {AbortSignal} signal
 * @param {(box: HTMLElement) => void} place
 */
export function showGhosts(feed, signal, place) {
  const field = new GhostField(feed);
  let placed = false;
  feed.onChange(() => {
    field.advance();
    if (placed || !feed.ghosts) return;
    placed = true;
    const practice = feed.race.kind === "casual";
    if (practice && field.ghosts.length === 0) return;
    place(box(field, signal));
    every(TICK, () => field.advance(), signal);
    if (!practice && field.total < SMALL_FIELD) awaitLatecomers(feed, feed.ghosts, signal);
  }, signal);
}

/**
 * @param {GhostField} field
 * @param {AbortSignal} signal
 */
function box(field, signal) {
  const challengers = () => field.ghosts.filter(({ challenger }) => challenger);
  const element = rivals(field, signal, {
    // The player, the best, the challenger, and the nearest.
    rows: Math.max(2, Math.min(field.size, 3 + challengers().length)),
    pinned: () => [...challengers(), ...field.ghosts.slice(0, 1)].map(({ player }) => player.id),
    summary: () =>
      field.total > Math.max(SMALL_FIELD, field.ghosts.length)
        ? `${field.ghosts.length} of ${field.total.toLocaleString("en")} runs`
        : "",
  });
  const vacancy = h("li", { class: "vacancy muted" }, "Nobody has finished yet.");
  element.querySelector("ol")?.append(vacancy);
  field.onChange(() => {
    vacancy.hidden = field.size > 1;
  }, signal);
  return element;
}

/**
 * Among a few friends, one who finishes meanwhile matters. In a crowd they would only be traffic.
 * @param {Feed} feed
 * @param {Ghosts} first
 * @param {AbortSignal} signal
 */
function awaitLatecomers(feed, { challenge }, signal) {
  const crowded = new AbortController();
  signal.addEventListener("abort", () => crowded.abort());
  /** @param {import("messages").Challenge} heard */
  const hear = async (heard) => {
    if (heard.challenge !== challenge) return;
    // Quick match is a race against one recording, whoever else has had the deal.
    if (heard.kind === "quick") return crowded.abort();
    if (heard.ranked >= SMALL_FIELD) crowded.abort();
    if (heard.mine || heard.ranked === feed.ghosts?.total) return;
    const newer = await server.ask({ type: "ghosts", challenge }, "ghosts").catch(() => null);
    // The player's own attempt may have ended while this was on its way.
    if (newer && feed.me?.status === "playing") feed.ghosts = newer;
  };
  server.on("challenge", hear, crowded.signal);
  follow(() => server.ask({ type: "watch_challenge", challenge }), crowded.signal, {
    stop: () => ({ type: "unwatch_challenge", challenge }),
    failed: () => {},
  });
}
