/** Scores, times and modes in a player's words. */

import { aboutMode } from "../games/index.js";

/** @import { ModeName } from "../games/mode.js" */

/** @param {number} amount */
export function dollars(amount) {
  return `${amount < 0 ? "−" : ""}$${Math.abs(amount).toLocaleString("en")}`;
}

/**
 * @param {ModeName} mode
 * @param {number} score
 */
export function formatScore(mode, score) {
  return aboutMode(mode).dollars ? dollars(score) : String(score);
}

/**
 * An average is told to the dollar, or to a tenth of a card.
 * @param {ModeName} mode
 * @param {number} amount
 */
export function roundAverage(mode, amount) {
  return Number(amount.toFixed(aboutMode(mode).dollars ? 0 : 1)) || 0;
}

/**
 * @param {ModeName} mode
 * @param {number} amount
 * @param {string} [unit] Named, unless it is dollars.
 */
export function formatAverage(mode, amount, unit) {
  const rounded = roundAverage(mode, amount);
  if (aboutMode(mode).dollars) return dollars(rounded);
  return unit ? plural(rounded, unit) : String(rounded).replace("-", "−");
}

/**
 * Like 4:07, or 1:04:07.
 * @param {number} milliseconds
 */
export function formatClock(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** @param {number} rank */
export function ordinal(rank) {
  const teen = Math.floor(rank / 10) % 10 === 1;
  return `${rank}${(!teen && ["th", "st", "nd", "rd"][rank % 10]) || "th"}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The server's refusals are clauses.
 * @param {string} clause
 */
export function sentence(clause) {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${/[.?!…]$/.test(clause) ? "" : "."}`;
}
