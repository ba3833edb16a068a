/** Players in order, as lists and boards are given them: a race's, a challenge's, or ghosts. */

/** @import { Excerpt, Race, Racer, WindowRequest as Window } from "messages" */

/** @typedef {Pick<Racer, "id" | "seq" | "score" | "status">} Score */
/**
 * @typedef {object} Placed
 * @property {string} name
 * @property {number} seat
 * @property {number} place 0 for an attempt that is not ranked.
 * @property {boolean} [recorded] Whether this is a ghost.
 * @property {string | null} [race] Where an attempt's replay is.
 */
/** @typedef {Partial<Racer> & Score & Placed} Standing */

/**
 * @typedef {object} Field
 * @property {Race["mode"]} mode
 * @property {boolean} over Whether the scores are final.
 * @property {Standing[]} standings Best first. Of a large field, the rows of `excerpt`.
 * @property {Excerpt | null} excerpt
 * @property {Standing | undefined} me
 * @property {number} size How many players there are.
 * @property {(window: Window, picks?: string[]) => void} look Says what is in view.
 * @property {(listener: () => void, signal: AbortSignal) => void} onChange
 */
/** @typedef {Field & { known: Map<string, Standing> }} KnownField */

/**
 * Sort and number the rows. The sort is stable, so of two equal scores the one reached first stays
 * ahead.
 * @param {Standing[]} standings
 */
export function rank(standings) {
  standings.sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || b.score - a.score);
  standings.forEach((standing, index, all) => {
    const level = index > 0 && all[index - 1].score === standing.score;
    standing.place = standing.rank ?? (level ? all[index - 1].place : index + 1);
  });
}

/**
 * How many players are on each score.
 * @param {Standing[]} standings
 */
export function spreadOf(standings) {
  /** @type {Map<number, number>} */
  const crowds = new Map();
  for (const { score } of standings) crowds.set(score, (crowds.get(score) ?? 0) + 1);
  return crowds;
}
