/** The ways into a new race. Each ends on that race's page. */

/** @import { CreateRequest, Race } from "messages" */
import { gameOf } from "../games/index.js";
import { prefer, preferences, preferredMode } from "../shell/preferences.js";
import { navigate } from "../shell/router.js";
import { server } from "../shell/server.js";

/** @typedef {Omit<CreateRequest, "type">} Choices */

/** Whoever has played so many races is no newcomer, even if none was solo. */
const NEWCOMER = 20;

/**
 * From one race to the next, the back button should lead out and not through each of them.
 * @param {Race} race
 */
export function goTo({ race }) {
  navigate(`/r/${race}`, { replace: location.pathname.startsWith("/r/") });
}

/** @param {Choices} choices */
function create(choices) {
  const kept = { deal: preferences.deal, running_total: preferences.runningTotal };
  return server.ask({ type: "create", ...kept, ...choices }, "race");
}

/** @param {Race} race */
async function begin({ race }) {
  goTo(await server.ask({ type: "ready", race }, "race"));
}

/** @param {Choices} choices */
export async function raceFriends(choices) {
  goTo(await create(choices));
}

/** @param {Choices} choices */
export async function raceBot(choices) {
  const { race } = await create({ ...choices, seats: 2 });
  await begin(await server.ask({ type: "add_bot", race, strength: preferences.strength }, "race"));
}

/**
 * A new deal of the mode's game, in the variant that Settings shows.
 * @param {Choices} choices
 */
export async function playSolo(choices) {
  const solo = { ...choices, mode: preferredMode(gameOf(choices.mode)), seats: 1 };
  await begin((await firstSolo(solo)) ?? (await create(solo)));
}

/**
 * A playable deal, for a newcomer who has chosen no deal, if the server can give one.
 * @param {Choices} solo
 */
async function firstSolo(solo) {
  const given = solo.seed || solo.deck;
  if (!preferences.newcomer || preferences.deal !== "winnable" || given) return null;
  try {
    const { races } = await server.ask({ type: "profile", races: NEWCOMER }, "profile");
    const first = races.length < NEWCOMER && races.every(({ players }) => players > 1);
    const race = first ? await create({ ...solo, deal: "playable" }) : null;
    prefer({ newcomer: false });
    return race;
  } catch {
    // A server that is too busy to find a playable deal may still have a winnable one.
    return null;
  }
}

/** @param {Race["mode"]} mode */
export async function playDaily(mode) {
  goTo(await server.ask({ type: "daily", mode, running_total: preferences.runningTotal }, "race"));
}

/** @param {string} race A finished race, whose deal is to be played alone. */
export async function playAgain(race) {
  const running_total = preferences.runningTotal;
  await begin(await server.ask({ type: "replay", race, running_total }, "race"));
}

/**
 * Play on from a finished game's position, for nothing. Back leads to the result, and its coach.
 * @param {string} race
 * @param {number} seq
 * @param {string} player
 */
export async function tryFrom(race, seq, player) {
  const trial = await server.ask({ type: "try_from", race, seq, player }, "race");
  navigate(`/r/${trial.race}`);
}

/** @param {Race} trial One that has ended. */
export async function tryAgain({ race, given }) {
  goTo(await server.ask({ type: "try_from", race, seq: given ?? 0 }, "race"));
}
