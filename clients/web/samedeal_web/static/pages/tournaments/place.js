/** Where the reader stands in a tournament, in the same words on whichever page they are. */

/** @import { Tournament } from "messages" */
import { server } from "../../shell/server.js";
import { keep, recall } from "../../shell/storage.js";
import { ordinal } from "../../ui/format.js";
import { admits, fieldSize, shapeOf } from "./words.js";

/** @typedef {"return" | "resume" | "reclaim"} Remedy */

const OUT = {
  idle: "You made no move in your last race, and are paused.",
  paused: "You are paused, and will not be paired.",
  absent: "You missed two races in a row, so you are sitting out.",
  withdrawn: "You have withdrawn.",
  eliminated: "You are out. Stay and watch who wins.",
  declined: "The organiser has declined your entry.",
  removed: "The organiser removed you from this tournament.",
};

/** @type {Set<string>} The codes that are known to be of arenas, which a race does not say. */
export const arenas = new Set();
server.on("tournament", ({ tournament, format }) => format === "arena" && arenas.add(tournament));

/**
 * The reader's row, whether this device holds their entry or it has moved to another.
 * @param {Tournament} tournament
 */
export function rowOf({ standings }) {
  return (
    standings.find(({ player }) => player.id === server.me.id) ??
    standings.find(({ moved_from }) => moved_from === server.me.id)
  );
}

/**
 * Why no race will open on this device, if the reader has or had an entry.
 * @param {Tournament} tournament
 * @returns {{ words: string, remedy?: Remedy } | null}
 */
export function sidelined(tournament) {
  const row = rowOf(tournament);
  if (row?.status === "removed") return { words: OUT.removed };
  if (!row && tournament.removed?.includes(server.me.id))
    return { words: tournament.approval ? OUT.declined : OUT.removed };
  if (!row || tournament.phase === "cancelled") return null;
  if (tournament.phase === "over") {
    return {
      words: row.unplayed
        ? "You made no move in any race, so you are not placed."
        : `You came ${ordinal(row.rank)} of ${fieldSize(tournament)}.`,
    };
  }
  if (row.player.id !== server.me.id)
    return { words: "Your entry was moved to another device.", remedy: "reclaim" };
  if (row.status === "active") return null;
  const idle = row.status === "paused" && row.form?.endsWith("n");
  const words = idle ? OUT.idle : (OUT[row.status] ?? "You are not in the next race.");
  if (tournament.format === "arena" && tournament.open === false) return { words };
  if (row.status === "paused") return { words, remedy: "resume" };
  return ["absent", "withdrawn"].includes(row.status) ? { words, remedy: "return" } : { words };
}

/**
 * The standings say who made an entry, but not who has held it since, so this device remembers.
 * @param {string} tournament
 * @param {boolean} borrowed Whether it holds an entry that another player made.
 */
export function noteBorrowed(tournament, borrowed) {
  const key = `borrowed.${tournament}`;
  if (recall(key, false) !== borrowed) keep(key, borrowed || null);
}

/**
 * For a device that held another player's entry, and has lost it.
 * @param {Tournament} state
 */
export function movedOnNote(state) {
  const going = state.phase === "lobby" || state.phase === "running";
  const lost = going && !rowOf(state) && !sidelined(state);
  return lost && recall(`borrowed.${state.tournament}`, false)
    ? "The entry that was on this device has moved to another."
    : "";
}

/**
 * The button's words and the request that put a sidelined reader back in play.
 * @param {string} tournament
 * @param {Remedy} remedy
 * @returns {[string, () => Promise<unknown>]}
 */
export function remedyFor(tournament, remedy) {
  if (remedy === "reclaim")
    return ["Take it back", () => server.ask({ type: "claim_entry", tournament })];
  const words = remedy === "resume" ? "Play on" : "Come back";
  return [words, () => server.ask({ type: "join_tournament", tournament })];
}

/**
 * The tournament that follows a finished one. Its link leads on to the newest.
 * @param {Tournament} tournament
 */
export function sequelOf({ format, next }) {
  const [news, words] =
    format === "league"
      ? ["A new season has followed this one.", "Go to the latest season"]
      : ["The organiser is running it again.", "Go to the new one"];
  return next ? { news, words, href: `/t/${next}?newest` } : null;
}

/** @param {Tournament} tournament */
export function byeNote(tournament) {
  const { byes, round, next_round_at, phase } = tournament;
  if (phase !== "running" || !byes?.includes(server.me.id)) return "";
  const worth = shapeOf(tournament) === "bracket" ? "and go on" : "which counts as a win";
  return `You ${next_round_at ? "had" : "have"} a bye in round ${round}, ${worth}.`;
}

/**
 * Why somebody new cannot enter a tournament that is still going.
 * @param {Tournament} tournament
 */
export function whyClosed(tournament) {
  if (admits(tournament)) return "";
  const { format, phase, round, rounds, open, ended_early } = tournament;
  const begun = phase !== "lobby";
  const reason =
    (ended_early && "it is ending") ||
    (begun && shapeOf(tournament) === "bracket" && "a knockout takes nobody after its start") ||
    (begun && !open && format === "arena" && "time is up") ||
    (begun &&
      !open &&
      round >= rounds &&
      `the last round has ${format === "league" ? "closed" : "started"}`) ||
    "every place is taken";
  return `Entries are closed: ${reason}. You can still watch.`;
}
