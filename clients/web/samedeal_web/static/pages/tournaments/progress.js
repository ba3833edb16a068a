/** What kind of tournament it is, and how far it has got. */

/** @import { Tournament, TournamentSummary } from "messages" */
import { aboutMode } from "../../games/index.js";
import { fromNow, lengthInWords, localTime } from "../../ui/dates.js";
import { formatClock, plural } from "../../ui/format.js";
import { aboutFormat, shapeOf } from "./words.js";

const HOUR = 3_600_000;

/** @param {Tournament | TournamentSummary} tournament */
export function kindOf({ format, mode, rounds, duration, season }) {
  return [
    aboutFormat(format).title,
    aboutMode(mode).title,
    format === "league" && season && `Season ${season}`,
    duration
      ? lengthInWords(duration)
      : shapeOf({ format }) !== "bracket" && plural(rounds, "round"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 */
export function roundName({ format, rounds }, round) {
  const late = ["Final", "Semi-finals", "Quarter-finals"][rounds - round];
  return (shapeOf({ format }) === "bracket" && late) || `Round ${round}`;
}

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @param {number} table
 */
export function tableName({ format }, round, table) {
  if (format === "arena") return `Table ${table}`;
  return `Round ${round}, ${format === "league" ? "attempt" : "table"} ${table}`;
}

/**
 * What is happening now.
 * @param {Tournament} tournament
 * @param {number} now
 * @param {{ deadline?: boolean }} [options] Whether to say when a league's round closes.
 */
export function progress(tournament, now, { deadline = true } = {}) {
  const { format, phase, round, rounds, held, next_round_at: due, ended_early: early } = tournament;
  if (phase === "cancelled") return tournament.taken_down ? "Removed by a moderator" : "Cancelled";
  if (phase === "over" && !early) return "Finished";
  if (phase === "over") return `Ended early${format === "arena" ? "" : `, after round ${round}`}`;
  if (early) return "Ending…";
  const next = round ? roundName(tournament, round + 1) : "Starts";
  if (due !== null) {
    if (due <= now) return "Dealing…";
    const soon = due - now < HOUR;
    return soon ? `${next} in ${formatClock(due - now + 999)}` : `${next} ${localTime(due)}`;
  }
  if (!round) return held ? "On hold" : "Waiting for the organiser to start";
  if (format === "arena") return timeLeft(tournament, now);
  const name = roundName(tournament, round);
  const present = name.startsWith("Round") ? `${name} of ${rounds}` : name;
  return [
    present,
    deadline && closing(tournament, now),
    held && round < rounds && "the next is on hold",
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Tournament} arena
 * @param {number} now
 */
function timeLeft({ open, closes_at, held }, now) {
  const left = (closes_at ?? 0) - now;
  if (!open || left <= 0) return "Time is up · the last races are finishing";
  return `${formatClock(left + 999)} left${held ? " · pairing is on hold" : ""}`;
}

/**
 * @param {Tournament} league
 * @param {number} now
 */
function closing({ open, closes_at }, now) {
  if (!closes_at) return "";
  const left = closes_at - now;
  if (!open || left <= 0) return "closed";
  return `closes ${left < HOUR ? `in ${formatClock(left + 999)}` : fromNow(closes_at)}`;
}
