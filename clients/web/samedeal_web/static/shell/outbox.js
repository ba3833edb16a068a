/**
 * Moves that a table has shown and the server has not yet answered. They are kept across pages and
 * reloads, until each is either stored or reported as dropped.
 */

import { plural } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { follow, unfollow } from "./follow.js";
import { refused, server } from "./server.js";
import { keep, recall } from "./storage.js";
import { followed } from "./summons.js";

/** @typedef {{ player: string, race: string, first: number, moves: string[] }} Parcel */
/** @typedef {"late" | "overtaken" | "lost"} Cause */
/** @typedef {[race: string, seq: number, cause: Cause]} Drop */

const MOST_AFTER = 64;
const DROPS_KEPT = 200;
const CAUSES = {
  late: "came too late to count",
  overtaken: "did not count, because the game had moved on in another tab or on another device",
  lost: "did not count, because the server lost its newest data",
};

export const drops = new EventTarget();
/** @type {Set<string>} The parcels that a table in this tab is still sending for itself. */
const held = new Set();
let deliver = () => {};

export function deliverMoves() {
  const all = () => {
    const left = Object.entries(parcels()).filter(([id]) => !held.has(id));
    return Promise.all(left.map(([id, parcel]) => send(id, parcel)));
  };
  deliver = follow(all, new AbortController().signal);
}

/**
 * A place for one table's unanswered moves. When the signal aborts, the outbox takes them over.
 * @param {string} race
 * @param {AbortSignal} signal
 * @returns {(first: number, moves: string[]) => void} Says which they are now.
 */
export function parcelFor(race, signal) {
  const id = `${race} ${Math.random()}`;
  held.add(id);
  signal.addEventListener("abort", () => held.delete(id) && deliver());
  return (first, moves) => {
    if (!signal.aborted)
      put(id, moves.length ? { player: server.me.id, race, first, moves } : null);
  };
}

/**
 * Send the last of some moves, tied to those before it so that it cannot land on another card.
 * @param {string} race
 * @param {number} first The `seq` of the first that is unanswered.
 * @param {string[]} moves
 */
export function sendLast(race, first, moves) {
  const [move, after] = [moves[moves.length - 1], moves.slice(-1 - MOST_AFTER, -1)];
  const seq = first + moves.length - 1;
  return server.ask({ type: "move", race, seq, move, after: after.length ? after : undefined });
}

/**
 * @param {string} race
 * @param {number} first
 * @param {string[]} moves
 * @param {Cause} cause
 */
export function reportDropped(race, first, moves, cause) {
  /** @type {Drop[]} */
  const fresh = moves.flatMap((move, index) =>
    move === "finish" && cause === "late" ? [] : [[race, first + index, cause]],
  );
  if (fresh.length === 0) return;
  // Two tabs may find the same moves too late.
  const others = allDropped().filter(
    (drop) => cause !== "late" || !fresh.some((one) => `${one}` === `${drop}`),
  );
  keep("dropped", [...others, ...fresh].slice(-DROPS_KEPT));
  toast(inWords(fresh.length, cause));
  drops.dispatchEvent(new Event("change"));
}

/**
 * A sentence for each cause of which a race has lost moves.
 * @param {string} code
 */
export function droppedFrom(code) {
  return /** @type {Cause[]} */ (Object.keys(CAUSES)).flatMap((cause) => {
    const { length } = allDropped().filter(([race, , why]) => race === code && why === cause);
    return length ? [inWords(length, cause)] : [];
  });
}

/**
 * @param {number} count
 * @param {Cause} cause
 */
function inWords(count, cause) {
  return `${plural(count, "move")} of yours ${CAUSES[cause]}.`;
}

/**
 * @param {string} id
 * @param {Parcel} parcel
 */
async function send(id, { player, race, first, moves }) {
  if (player !== server.me.id) return put(id, null);
  const sent = moves.map((_, index) => sendLast(race, first, moves.slice(0, index + 1)));
  const answers = await Promise.allSettled(sent);
  const failed = answers.findIndex(({ status }) => status === "rejected");
  const { reason } = /** @type {Partial<PromiseRejectedResult>} */ (answers[failed] ?? {});
  if (refused(reason, "disconnected", "unavailable", "rate_limited")) throw reason;
  if (reason && id in parcels()) {
    const cause = refused(reason, "wrong_phase", "not_found") ? "late" : "overtaken";
    reportDropped(race, first + failed, moves.slice(failed), cause);
  }
  put(id, null);
  if (!followed.has(race)) unfollow({ type: "unwatch", race });
}

/** @returns {Record<string, Parcel>} */
function parcels() {
  return recall("outbox", {});
}

/**
 * @param {string} id
 * @param {Parcel | null} parcel
 */
function put(id, parcel) {
  const { [id]: before, ...others } = parcels();
  if (parcel || before) keep("outbox", parcel ? { ...others, [id]: parcel } : others);
}

/** @returns {Drop[]} */
function allDropped() {
  return recall("dropped", []);
}
