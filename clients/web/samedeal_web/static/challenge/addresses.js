/** Where a challenge, a day's deal and their leaderboard are. */

/** @import { Race } from "messages" */

/**
 * @param {Race["mode"]} mode
 * @param {string | null} [day] Left out, whichever day it is.
 */
export function dailyPath(mode, day) {
  return `/daily/${mode}${day ? `/${day}` : ""}`;
}

/**
 * It names the day, which a game begun before midnight outlasts.
 * @param {Race["mode"]} mode
 * @param {string} day
 */
export function dailyBoardPath(mode, day) {
  return `/leaderboards?${new URLSearchParams({ board: "daily", mode, day })}`;
}

/**
 * The page of the challenge that a race belongs to, if any. A daily game that was begun before
 * there were challenges has only its day.
 * @param {Race} race
 */
export function challengePath({ challenge, mode, day }) {
  return challenge ? `/c/${challenge}` : day && dailyPath(mode, day);
}

/** @param {string} race An attempt. */
export function analysisPath(race) {
  return `/r/${race}?result#analysis`;
}

/**
 * Whether a race is somebody's one try at a challenge, and not practice.
 * @param {Race} race
 */
export function isAttempt({ kind }) {
  return kind === "challenge" || kind === "daily";
}
