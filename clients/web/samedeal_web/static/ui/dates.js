/** Days, moments and lengths of time in a player's words. */

import { server } from "../shell/server.js";
import { plural } from "./format.js";

export const DAY = 24 * 3600 * 1000;

/** @type {[string, number][]} */
const UNITS = [
  ["day", DAY],
  ["hour", 3600_000],
  ["minute", 60_000],
];

/**
 * Like 2027-01-31.
 * @param {number} unix
 */
export function utcDay(unix) {
  return new Date(unix).toISOString().slice(0, 10);
}

export function today() {
  return utcDay(server.now());
}

/** @param {string} text */
export function isDay(text) {
  return Date.parse(text) > 0 && utcDay(Date.parse(text)) === text;
}

/**
 * @param {string} day
 * @param {number} days
 */
export function dayAfter(day, days) {
  return utcDay(Date.parse(day) + days * DAY);
}

/** @param {string} day */
export function dayInWords(day) {
  const words = new Date(day).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
  return words.replaceAll(" ", "\u00a0");
}

/**
 * By the reader's own clock and calendar.
 * @param {number} unix
 */
export function localTime(unix) {
  return new Date(unix).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/**
 * Like "in 3 days", or "in 30 hours".
 * @param {number} unix
 */
export function fromNow(unix) {
  const left = unix - server.now();
  const [unit, size] = UNITS.find(([, size]) => left >= 1.5 * size) ?? [];
  return unit && size ? `in ${plural(Math.round(left / size), unit)}` : "in a minute or so";
}

/**
 * Like "3 days", "10 minutes", or "90 seconds".
 * @param {number} seconds
 */
export function lengthInWords(seconds) {
  const [unit, size] = UNITS.find(([, size]) => (seconds * 1000) % size === 0) ?? ["second", 1000];
  return plural((seconds * 1000) / size, unit);
}
