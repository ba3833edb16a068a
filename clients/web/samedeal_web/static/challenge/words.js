/** Challenges and attempts in a player's words. */

/** @import { Attempt, Challenge } from "messages" */
import { aboutMode } from "../games/index.js";
import { h } from "../ui/dom.js";
import { formatClock, formatScore, ordinal } from "../ui/format.js";

const KINDS = { link: "Challenge", daily: "Daily deal", quick: "Quick match", league: "League" };

/** @param {Pick<Challenge, "kind" | "mode" | "league">} challenge */
export function challengeTitle({ kind, mode, league }) {
  if (league) return `League · Round ${league.round} · ${aboutMode(mode).title}`;
  return `${KINDS[kind] ?? KINDS.link} · ${aboutMode(mode).title}`;
}

/**
 * A name within a sentence, whichever way its script runs.
 * @param {{ name: string }} player
 */
export function named({ name }) {
  return h("bdi", {}, name);
}

/**
 * Like "41 in 1:23".
 * @param {Challenge["mode"]} mode
 * @param {Attempt} attempt
 */
export function scoreInTime(mode, { score, time }) {
  return `${formatScore(mode, score)}${time ? ` in ${formatClock(time)}` : ""}`;
}

/**
 * Like "3rd of 40". Nothing for an attempt that is unranked, or has nobody to be ranked against.
 * @param {Attempt} attempt
 * @param {number} ranked
 */
export function placeInWords({ rank }, ranked) {
  return rank && ranked > 1 ? `${ordinal(rank)} of ${ranked.toLocaleString("en")}` : "";
}
