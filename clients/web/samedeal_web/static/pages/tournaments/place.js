/** Where the reader stands in a tournament, in the same words on whichever page they are. */

/** @import { Tournament } from "messages" */
import { server } from "../../shell/server.js";
import { ordinal } from "../../ui/format.js";
import { admits, fieldSize, shapeOf } from "./words.js";

const OUT = {
  paused: "You are paused, and will not be paired.",
  absent: "You missed two races in a row, so you are sitting out.",
  withdrawn: "You have withdrawn.",
  eliminated: "You are out. Stay and watch who wins.",
  removed: "The organiser removed you from this tournament.",
};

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
 * @returns {{ words: string, remedy?: "return" | "reclaim" } | null}
 */
export function sidelined(tournament) {
  const row = rowOf(tournament);
  if (row ? row.status === "removed" : tournament.removed?.includes(server.me.id))
    return { words: OUT.removed };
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
  const words = OUT[row.status] ?? "You are not in the next round.";
  return ["absent", "withdrawn"].includes(row.status) ? { words, remedy: "return" } : { words };
}

/**
 * The button's words and the request that put a sidelined reader back in play.
 * @param {string} tournament
 * @param {"return" | "reclaim"} remedy
 * @returns {[string, () => Promise<unknown>]}
 */
export function remedyFor(tournament, remedy) {
  return remedy === "return"
    ? ["Come back", () => server.ask({ type: "join_tournament", tournament })]
    : ["Take it back", () => server.ask({ type: "claim_entry", tournament })];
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
  const { phase, round, rounds, ended_early } = tournament;
  const begun = phase !== "lobby";
  const reason =
    (ended_early && "it is ending") ||
    (begun && shapeOf(tournament) === "bracket" && "a knockout takes nobody after its start") ||
    (begun && round >= rounds && "the last round has started") ||
    "every place is taken";
  return `Entries are closed: ${reason}. You can still watch.`;
}
