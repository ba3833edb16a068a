/** What the TV shows next. */

/** @import { LiveRace, LiveRaces } from "messages" */
import { MODES } from "../../games/index.js";

/**
 * @typedef {object} Item
 * @property {string} race
 * @property {boolean} replay
 * @property {boolean} sealed Whether it has no boards to see.
 * @property {boolean} [asked] Whether the viewer went on to it.
 */

/**
 * All that is on, best first: the live races, or with none of those, replays.
 * @param {LiveRaces} list
 * @returns {Item[]}
 */
export function programme({ races, recent }) {
  const known = (/** @type {LiveRace} */ { mode }) => mode in MODES;
  const live = races.filter(known);
  return live.length
    ? live.map(({ race, watch }) => ({ race, replay: false, sealed: watch === "sealed" }))
    : (recent ?? []).filter(known).map(({ race }) => ({ race, replay: true, sealed: false }));
}

/**
 * The one after this, and after the last the first.
 * @param {Item[]} items
 * @param {Item | undefined} shown
 * @returns {Item | undefined}
 */
export function after(items, shown) {
  return items[(items.findIndex(({ race }) => race === shown?.race) + 1) % items.length];
}

/**
 * What to show now, which may be what is shown already, or nothing.
 * @param {Item[]} items
 * @param {Item | undefined} shown
 * @param {"on" | "ending" | "done"} state An ending race has its result up.
 * @returns {Item | undefined}
 */
export function choose(items, shown, state) {
  const best = items.find(({ race, replay }) => replay || race !== shown?.race);
  if (!shown) return best;
  if (shown.replay && best && !best.replay) return best;
  if (state === "done") return shown.replay ? after(items, shown) : best;
  const outshone = state === "on" && shown.sealed && !shown.asked;
  return outshone && best && !best.sealed && !best.replay ? best : shown;
}
