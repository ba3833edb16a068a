/** Small parts that describe a race on any of its screens. */

/** @import { Race } from "messages" */
/** @import { Feed } from "./feed.js" */
import { aboutMode } from "../games/index.js";
import { server } from "../shell/server.js";
import { dayInWords, today } from "../ui/dates.js";
import { every, h, write } from "../ui/dom.js";
import { formatClock } from "../ui/format.js";
import { icon } from "../ui/icons.js";

const KINDS = {
  casual: "",
  quick: "Quick match",
  daily: "Today's deal",
  tournament: "Tournament",
  challenge: "Challenge",
};
const HURRY = 20_000;

/** @param {Pick<Race, "given">} race Whether "Try from here" began it. */
export function isTrial({ given }) {
  return typeof given === "number";
}

/** @param {Pick<Race, "mode" | "kind"> & Partial<Pick<Race, "day" | "challenge" | "phase" | "recorded" | "tournament" | "given">>} race */
export function raceTitle({ mode, kind, day, challenge, phase, recorded, tournament, given }) {
  if (isTrial({ given })) return `Trying again · ${aboutMode(mode).title}`;
  const practice = kind === "casual" && challenge && phase !== "cancelled";
  const dated = kind === "daily" && day && day !== today() && `The deal of ${dayInWords(day)}`;
  const league = challenge && tournament && "League";
  const occasion = practice ? "Practice" : dated || league || KINDS[recorded ? "quick" : kind];
  return [occasion, aboutMode(mode).title].filter(Boolean).join(" · ");
}

/**
 * The time left, or with no limit the time taken.
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function raceClock(feed, signal) {
  const clock = h("span", { class: "clock number", role: "timer" });
  const tick = () => {
    const { ends_at, phase, settings } = feed.race;
    const limit = (settings.time_limit ?? 0) * 1000;
    const left =
      ends_at && phase !== "over" ? Math.min(limit, ends_at - server.now()) : limit - feed.elapsed;
    write(clock, formatClock(limit ? left + 999 : feed.played));
    clock.classList.toggle("hurry", limit > 0 && phase === "running" && left < HURRY);
  };
  every(200, tick, signal);
  return clock;
}

/**
 * Whole seconds until the deal.
 * @param {Race} race
 */
export function secondsToStart({ starts_at }) {
  return Math.max(1, Math.ceil(((starts_at ?? 0) - server.now()) / 1000));
}

/**
 * The time in which a player reached their score, as it is shown.
 * @param {{ time?: number | null, away?: number | null }} player
 */
export function timeTaken({ time, away }) {
  return time ? formatClock(time - (away ?? 0)) : "";
}

/** @param {{ status: Race["players"][number]["status"], offline?: boolean | null, recorded?: boolean }} player */
export function statusBadge({ status, offline, recorded }) {
  if (recorded) {
    const done = status !== "playing" && [
      icon("flag"),
      h("span", { class: "sr-only" }, " and done"),
    ];
    return h("span", { class: "badge" }, "recorded", done);
  }
  if (status === "playing") return offline ? h("span", { class: "badge" }, "reconnecting") : null;
  return h(
    "span",
    { class: status === "won" ? "badge gold" : "badge" },
    status === "won" ? "cleared" : "done",
  );
}
