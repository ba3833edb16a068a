/** Takes a player to a quick-match or tournament race as soon as they are seated in one. */

/** @import { Race } from "messages" */
import { navigate } from "./router.js";
import { server } from "./server.js";

/** The races that a page is following, which must not be unwatched behind its back. */
export const followed = new Set();

/** Each race calls once, so a player who walks away from it is not dragged back. */
const called = new Set();

export function obeySummons() {
  server.on("race", (race) => {
    if (!calls(race) || called.has(race.race)) return;
    called.add(race.race);
    const path = `/r/${race.race}`;
    if (location.pathname !== path) navigate(path, { replace: location.pathname === "/quick" });
  });
  server.whenConnected(
    () =>
      Promise.allSettled(server.welcome.races.filter((code) => !followed.has(code)).map(glance)),
    new AbortController().signal,
  );
}

/**
 * A race's present picture, without following it.
 * @param {string} race
 */
export async function glance(race) {
  const picture = server.ask({ type: "watch", race, players: [] }, "race");
  const [seen] = await Promise.all([picture, server.ask({ type: "unwatch", race })]);
  return seen;
}

/** @param {Race} race */
function calls({ kind, phase, players }) {
  return (
    (kind === "quick" || kind === "tournament") &&
    (phase === "countdown" || phase === "running") &&
    players.some(({ id, status }) => id === server.me.id && status === "playing")
  );
}
