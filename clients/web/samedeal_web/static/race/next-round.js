/** Where the reader stands in a tournament and when it goes on, at one of its races. */

/** @import { Tournament } from "messages" */
import {
  arenas,
  byeNote,
  movedOnNote,
  remedyFor,
  rowOf,
  sidelined,
} from "../pages/tournaments/place.js";
import { shapeOf } from "../pages/tournaments/words.js";
import { follow, unfollow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { action } from "../ui/controls.js";
import { every, h, write } from "../ui/dom.js";
import { formatClock } from "../ui/format.js";
import { redraw } from "../ui/redraw.js";

/**
 * @param {string} tournament
 * @param {AbortSignal} signal
 * @param {{ watching?: boolean, also?: (state: Tournament) => void }} [options] While `watching` a
 *   race, it tells only the reader's own news. `also` draws whatever goes with it.
 */
export function nextRound(tournament, signal, { watching = false, also } = {}) {
  const [own, next] = [h("div", { class: "note row", role: "status" }), h("p")];
  const element = h("div", { class: "stack tight", hidden: true }, own, next);
  /** @type {Tournament | undefined} */
  let state;
  const stop = () => /** @type {const} */ ({ type: "unwatch_tournament", tournament });
  // In an arena the reader's own table says what the race has earned.
  const wantsTable = () => !watching && arenas.has(tournament);
  let askedForTable = false;

  function show() {
    if (!state) return;
    const out = sidelined(state);
    const final = state.phase === "over" && out ? `${progress(state)} ` : "";
    const words = final + (out?.words ?? (movedOnNote(state) || byeNote(state)));
    // Whether a bracket has kept a place for someone who left shows on the tournament's page.
    const remedy = out?.remedy === "return" && shapeOf(state) === "bracket" ? null : out?.remedy;
    redraw(own, [words, remedy], () => [
      words !== "" && h("strong", {}, words),
      remedy &&
        action(...remedyFor(tournament, remedy), { class: "button primary", "data-key": "pause" }),
    ]);
    write(next, watching || out ? "" : progress(state));
    next.hidden = !next.textContent;
    element.hidden = own.hidden && next.hidden;
    also?.(state);
  }

  server.on(
    "tournament",
    (heard) => {
      if (heard.tournament !== tournament) return;
      state = heard;
      if (wantsTable() && !askedForTable) again();
      const row = rowOf(heard);
      // An onlooker has no news of their own to wait for. Nor has a member of a large league whose
      // attempt has been counted: their result asks again when its round closes.
      const counted = heard.excerpt && heard.open && typeof row?.scores?.at(-1) === "number";
      if ((watching && !row) || counted) unfollow(stop());
    },
    signal,
  );
  const watch = () => {
    askedForTable = wantsTable();
    const window = { leaders: 0 };
    const table = askedForTable && { tables: true, tables_window: window };
    return server.ask({ type: "watch_tournament", tournament, window, ...table });
  };
  const again = follow(watch, signal, { stop, failed: () => {} });
  every(250, show, signal);
  return element;
}

/** @param {Tournament} tournament */
function progress({ format, phase, round, rounds, next_round_at, held, open, closes_at }) {
  if (phase === "cancelled") return "The tournament was cancelled.";
  if (phase !== "running") return "The tournament is over.";
  if (format === "arena") {
    const left = open ? (closes_at ?? 0) - server.now() : 0;
    return left > 0
      ? `${formatClock(left + 999)} left in the arena.`
      : "Time is up. The last races are finishing.";
  }
  if (open) return "";
  if (held && round < rounds) return "The organiser is holding the next round.";
  if (!next_round_at) return `Round ${round} of ${rounds} is still being played.`;
  const [name, wait] = [`Round ${round + 1} of ${rounds}`, next_round_at - server.now()];
  return wait > 0 ? `${name} starts in ${formatClock(wait + 999)}.` : `${name} is being dealt.`;
}
