/** A tournament in a player's words. */

/** @import { Tournament, TournamentSummary } from "messages" */
import { aboutMode } from "../../games/index.js";
import { formatClock, formatScore, plural, sentence } from "../../ui/format.js";

/** @type {Record<Tournament["format"], { title: string, about: string }>} */
export const FORMATS = {
  swiss: {
    title: "Swiss",
    about: "Each round you race one player with points like yours. Nobody is knocked out.",
  },
  series: { title: "Series", about: "Everyone races the same deals, and the scores add up." },
  knockout: { title: "Knockout", about: "Win your race to go on. The last one left is champion." },
};

/** @type {Record<Tournament["tiebreaks"][number], { title: string, about: string }>} */
const TIEBREAKS = {
  time: { title: "Time", about: "the total time taken to reach the scores; less is better" },
  buchholz: { title: "Buch.", about: "Buchholz, the sum of the opponents’ points" },
  sonneborn_berger: {
    title: "S–B",
    about: "Sonneborn–Berger, the points of beaten opponents and half those of drawn ones",
  },
};

/** @param {Tournament["format"]} format */
export function aboutFormat(format) {
  return FORMATS[format] ?? { title: sentence(format).slice(0, -1), about: "" };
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
  return format === "series" ? formatScore(mode, points) : fraction(points);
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

/** @param {Tournament | TournamentSummary} tournament */
export function kindOf({ format, mode, rounds }) {
  const length = format === "knockout" ? [] : [plural(rounds, "round")];
  return [aboutFormat(format).title, aboutMode(mode).title, ...length].join(" · ");
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 */
export function roundName({ format, rounds }, round) {
  const late = ["Final", "Semi-finals", "Quarter-finals"][rounds - round];
  return (format === "knockout" && late) || `Round ${round}`;
}

/** @param {number} time */
export function dateAndTime(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * What is happening now.
 * @param {Tournament} tournament
 * @param {number} now
 */
export function progress(tournament, now) {
  const { phase, round, rounds, held, next_round_at: due, ended_early: early } = tournament;
  if (phase === "cancelled") return "Cancelled";
  if (phase === "over") return early ? `Ended early, after round ${round}` : "Finished";
  if (early) return "Ending…";
  const next = round ? roundName(tournament, round + 1) : "Starts";
  if (due !== null) {
    if (due <= now) return "Dealing…";
    const soon = due - now < 3_600_000;
    return soon ? `${next} in ${formatClock(due - now + 999)}` : `${next} ${dateAndTime(due)}`;
  }
  if (!round) return held ? "On hold" : "Waiting for the organiser to start";
  const name = roundName(tournament, round);
  const present = name.startsWith("Round") ? `${name} of ${rounds}` : name;
  return held && round < rounds ? `${present} · the next is on hold` : present;
}

/**
 * Whether somebody new could enter now.
 * @param {Tournament} tournament
 */
export function admits({ phase, format, round, rounds, standings, settings, ended_early }) {
  const late = phase === "running" && format !== "knockout" && round < rounds && !ended_early;
  return (phase === "lobby" || late) && standings.length < settings.seats;
}
