/** Takes a player to a race that starts while they are elsewhere on the site. */

/** @import { Race } from "messages" */
import { toast } from "../ui/toast.js";
import { follow } from "./follow.js";
import { navigate, visits } from "./router.js";
import { server } from "./server.js";

/** @type {Set<string>} The races that a page is following, which a glance must not unwatch. */
export const followed = new Set();

/** @type {Map<string, Race>} The races in which the player has a game to come or to finish. */
export const unfinished = new Map();

/** Each race calls once, so a player who walks away from it is not dragged back. */
const called = new Set();

/** @type {string | null} The race whose table is on the screen. */
let playing = null;

/** @type {string | null} The race whose pages the player is on. */
let attending = null;

/**
 * A player who goes to a table, or moves at it, is no longer waiting for a rematch elsewhere.
 * @param {string} code
 * @param {AbortSignal} signal Aborts when they leave the table.
 */
export function sitAt(code, signal) {
  playing = code;
  signal.addEventListener("abort", () => {
    playing = null;
  });
  const withdrawAll = () => {
    for (const offer of offers()) if (offer.race !== code) withdraw(offer);
  };
  server.on("board", ({ race, re }) => race === code && re !== undefined && withdrawAll(), signal);
  withdrawAll();
}

/**
 * A rematch is waited for in its lobby, or at the result or the replay of the race before it.
 * @param {string} code A race whose page is being shown.
 */
export function attend(code) {
  attending = code;
}

function withdrawIfLeft() {
  const here = location.pathname.match(/^\/r\/([^/]+)/)?.[1];
  if (!attending || here === attending) return;
  for (const offer of offers()) {
    const near = [offer.race, offer.previous];
    if (near.includes(attending) && !(here && near.includes(here))) withdraw(offer);
  }
  attending = here ?? null;
}

/** The open rematches that the player has offered or accepted. */
function offers() {
  return [...unfinished.values()].filter(
    ({ race, previous, phase, host }) =>
      previous && phase === "lobby" && (host === server.me.id || awaitsStart(race)),
  );
}

/** @param {Race} offer */
function withdraw({ race, host }) {
  const made = host === server.me.id;
  server.ask(made ? { type: "leave", race } : { type: "ready", race, ready: false }).then(
    () => toast(`You left, so your ${made ? "offer of a" : "acceptance of the"} rematch lapsed.`),
    () => {},
  );
}

export function obeySummons() {
  visits.addEventListener("visit", withdrawIfLeft);
  server.on("race", (race) => {
    const awaited = awaitsStart(race.race);
    const seated = race.players.some(
      ({ id, status }) => id === server.me.id && status === "playing",
    );
    if (seated && race.phase !== "cancelled") unfinished.set(race.race, race);
    else unfinished.delete(race.race);
    // An organiser who also plays must not have their cards put on the wall, or on a stream.
    const projecting = /\/(projector|broadcast)\/?$/.test(location.pathname);
    if (!seated || projecting || !calls(race, awaited) || called.has(race.race)) return;
    called.add(race.race);
    if (followed.has(race.race) || location.pathname === `/r/${race.race}`) return;
    if (playing && race.previous) return toast("Your rematch has started. It is on the home page.");
    navigate(`/r/${race.race}`, { replace: location.pathname === "/quick" });
  });
  follow(() => glance(server.welcome.races), new AbortController().signal);
}

/**
 * Bring `unfinished` up to date about some races.
 * @param {string[]} codes
 */
export function glance(codes) {
  return Promise.allSettled(codes.filter((race) => !followed.has(race)).map(glanceAt));
}

/** @param {string} race */
async function glanceAt(race) {
  const watch = () =>
    server.ask({ type: "watch", race, players: [] }).catch(() => unfinished.delete(race));
  if (awaitsStart(race)) return watch();
  // Sent together, or the `unwatch` could end the watch of a page that is opening meanwhile.
  await Promise.all([watch(), server.ask({ type: "unwatch", race })]);
  // A page that has just loaded learns only from the answer that the player is ready there.
  if (awaitsStart(race) && !followed.has(race)) await watch();
}

/**
 * Whether a race may start without another word from the player, who must then hear of it.
 * @param {string} code
 */
export function awaitsStart(code) {
  const race = unfinished.get(code);
  return (
    race?.phase === "lobby" && race.players.some(({ id, ready }) => id === server.me.id && ready)
  );
}

/**
 * @param {Race} race
 * @param {boolean} awaited Whether the player was ready in its lobby.
 */
function calls({ kind, phase }, awaited) {
  const begun = phase === "countdown" || phase === "running";
  return begun && (awaited || kind === "quick" || kind === "tournament");
}
