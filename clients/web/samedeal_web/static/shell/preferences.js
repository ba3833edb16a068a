/** The settings that this browser keeps. Those about looks become attributes of the root. */

import { GAMES } from "../games/index.js";
import { keep, recall } from "./storage.js";

const DEFAULTS = {
  game: /** @type {keyof GAMES} */ ("aces-up"),
  deal: /** @type {"winnable" | "playable" | "any"} */ ("winnable"),
  /** Until the first solo game, which is then a playable deal, or a choice of `deal`. */
  newcomer: true,
  strength: /** @type {"easy" | "medium" | "hard" | "expert"} */ ("medium"),
  /** Seconds for which a new challenge stays open. */
  openFor: 7 * 24 * 3600,
  runningTotal: true,
  autoplay: true,
  leftHand: false,
  fourColours: false,
  sound: true,
  theme: /** @type {"auto" | "light" | "dark"} */ ("auto"),
};

/** @typedef {typeof DEFAULTS & Record<string, unknown>} Preferences Each game adds its variant. */

/** @type {Preferences} */
export const preferences = { ...DEFAULTS, ...recall("preferences", {}) };

const changes = new EventTarget();
const night = matchMedia("(prefers-color-scheme: dark)");

/** @param {Partial<Preferences>} chosen */
export function prefer(chosen) {
  keep("preferences", { ...preferences, ...recall("preferences", {}), ...chosen });
  adopt();
}

function adopt() {
  Object.assign(preferences, recall("preferences", {}));
  applyLooks();
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onPreferences(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}

/** The mode that the player's choices add up to, in a game or else in their chosen one. */
export function preferredMode(game = GAMES[preferences.game] ?? GAMES[DEFAULTS.game]) {
  const { key, options } = game.variant;
  return (options.find(({ value }) => value === preferences[key]) ?? options[0]).mode;
}

function applyLooks() {
  const { theme, fourColours, leftHand } = preferences;
  const root = document.documentElement;
  root.dataset.theme = theme === "auto" ? (night.matches ? "dark" : "light") : theme;
  root.toggleAttribute("data-four-colours", fourColours);
  root.toggleAttribute("data-left-hand", leftHand);
}

// Another tab has changed them.
addEventListener("storage", ({ key }) => key === "samedeal.preferences" && adopt());
night.addEventListener("change", applyLooks);
applyLooks();
