/** A tournament in a player's words. */

/** @import { TableSeat, Tournament } from "messages" */
import { formatClock, formatScore, sentence } from "../../ui/format.js";

/**
 * @typedef {object} Format
 * @property {string} title
 * @property {string} about
 * @property {"pairs" | "field" | "bracket"} shape How a round is seated: in pairs that can draw,
 *   all at one table for their scores, or in pairs whose losers are out.
 * @property {string} points The heading over the points.
 */

/** @type {Record<Tournament["format"], Format>} */
export const FORMATS = {
  swiss: {
    title: "Swiss",
    about: "Each round you race one player with points like yours. Nobody is knocked out.",
    shape: "pairs",
    points: "Points",
  },
  series: {
    title: "Series",
    about: "Everyone races the same deals, and the scores add up.",
    shape: "field",
    points: "Total",
  },
  knockout: {
    title: "Knockout",
    about: "Win your race to go on. The last one left is champion.",
    shape: "bracket",
    points: "Rounds",
  },
  league: {
    title: "League",
    about: "Each round is one deal that stays open for days. Play when you can; the scores add up.",
    shape: "field",
    points: "Total",
  },
  arena: {
    title: "Arena",
    about:
      "Race one opponent after another until time is up, and come and go as you like. A win is 2 points and a draw 1. After two wins in a row, races count double.",
    shape: "pairs",
    points: "Points",
  },
};

/** @type {Record<Tournament["tiebreaks"][number], { title: string, about: string }>} */
const TIEBREAKS = {
  time: {
    title: "Time",
    about:
      "fewer missed rounds, then less time to reach the scores. A missed round adds the whole time limit",
  },
  wins: { title: "Wins", about: "more wins" },
  buchholz: { title: "Buch.", about: "Buchholz, the sum of the opponents’ points" },
  sonneborn_berger: {
    title: "S–B",
    about: "Sonneborn–Berger, the points of beaten opponents and half those of drawn ones",
  },
};

/**
 * @param {Tournament["format"]} format
 * @returns {Format}
 */
export function aboutFormat(format) {
  return FORMATS[format] ?? { ...FORMATS.swiss, title: sentence(format).slice(0, -1), about: "" };
}

/** @param {Pick<Tournament, "format">} tournament */
export function shapeOf({ format }) {
  return aboutFormat(format).shape;
}

/**
 * How many have entered.
 * @param {Tournament} tournament
 */
export function fieldSize({ excerpt, standings }) {
  return excerpt?.total ?? standings.length;
}

/** @param {Tournament["tiebreaks"][number]} name */
export function aboutTiebreak(name) {
  return TIEBREAKS[name] ?? { title: name, about: name };
}

/**
 * Like 2½ or ¾.
 * @param {number} value
 */
export function fraction(value) {
  const [whole, part] = [Math.floor(value), ["", "¼", "½", "¾"][Math.round((value % 1) * 4)]];
  return `${whole || !part ? whole : ""}${part}`;
}

/**
 * @param {Tournament} tournament
 * @param {number} points
 */
export function formatPoints({ format, mode }, points) {
  return shapeOf({ format }) === "field" ? formatScore(mode, points) : fraction(points);
}

/**
 * @param {Tournament["tiebreaks"][number]} name
 * @param {number} value
 */
export function formatTiebreak(name, value) {
  return name === "time"
    ? `${formatClock(value)}.${Math.floor(value / 100) % 10}`
    : fraction(value);
}

/**
 * A seat's part in the result of a pair: 1, 0.5 or 0, whatever that has earned in an arena.
 * @param {TableSeat} seat
 * @param {TableSeat[]} seats
 */
export function shareOf({ points }, seats) {
  return points ? 1 / seats.filter((seat) => seat.points).length : points;
}

/**
 * Whether somebody new could enter now.
 * @param {Tournament} tournament
 */
export function admits(tournament) {
  const { phase, round, rounds, settings, ended_early, open } = tournament;
  const late =
    phase === "running" &&
    shapeOf(tournament) !== "bracket" &&
    (round < rounds || !!open) &&
    !ended_early;
  return (phase === "lobby" || late) && fieldSize(tournament) < settings.seats;
}
