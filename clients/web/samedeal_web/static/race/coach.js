/** The coach: one player's game as mistakes and luck. */

/** @import { Lesson } from "messages" */
/** @import { ModeName } from "../games/mode.js" */
/** @import { Feed } from "./feed.js" */
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { dropdown } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { formatAverage, plural, roundAverage } from "../ui/format.js";
import { mistakeCard } from "./mistake.js";

/** How many of the leaders can be chosen. */
const OFFERED = 8;

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 * @param {(player: string, lesson: Lesson) => void} learned
 */
export function coach(feed, signal, learned) {
  const rows = feed.standings.filter((row, index) => index < OFFERED || row === feed.me);
  const body = h("div", { class: "stack" });
  let studying = new AbortController();
  signal.addEventListener("abort", () => studying.abort());

  /** @param {(typeof rows)[number]} row */
  function study(row) {
    studying.abort();
    studying = new AbortController();
    const [race, player, { signal }] = [feed.code, row.id, studying];
    const say = (/** @type {string} */ words) => fill(body, h("p", { class: "muted" }, words));
    const told = new AbortController();
    signal.addEventListener("abort", () => told.abort());
    say("The coach is going through the moves…");
    server.on(
      "coach",
      ({ lesson, ...about }) => {
        if (!lesson || about.race !== race || about.player !== player) return;
        told.abort();
        fill(body, lessonParts(feed, row, lesson, signal));
        learned(player, lesson);
      },
      told.signal,
    );
    const whose = player === server.me.id ? undefined : player;
    follow(() => server.ask({ type: "coach", race, player: whose }), told.signal, {
      failed: () => say("The coach has nothing on this game."),
    });
  }

  const first = feed.me ?? rows[0];
  study(first);
  /** @type {[typeof first, string][]} */
  const choices = rows.map((row) => [row, row.name]);
  return h(
    "div",
    { class: "stack tight coach" },
    h(
      "div",
      { class: "row spread" },
      h("h3", {}, "The coach, on the cards seen"),
      rows.length > 1 && dropdown("Game of", choices, first, study),
    ),
    body,
  );
}

/**
 * @param {Feed} feed
 * @param {Feed["standings"][number]} row
 * @param {Lesson} lesson
 * @param {AbortSignal} signal
 */
function lessonParts({ race }, { id, name, score, assisted }, lesson, signal) {
  const who = id === server.me.id ? "You" : h("bdi", {}, name);
  if (!lesson.judged) return h("p", {}, who, " made no move, so there is nothing to judge.");
  const { faulted, mistakes, given_away, unjudged_from } = lesson;
  const verdict = faulted.length
    ? ` made ${plural(faulted.length, "clear mistake")}, worth about ${formatAverage(race.mode, given_away, "card")}.`
    : " made no clear mistake.";
  const notes = [
    faulted.length > mistakes.length && `These are the ${mistakes.length} costliest.`,
    faulted.length > 0 &&
      "A cost is an average over the ways the hidden cards could lie, for a player who remembers every card.",
    faulted.length > 0 && assisted && "The coach does not know what a hint or an undo showed.",
    unjudged_from && `Moves from ${unjudged_from} on were not judged.`,
  ].filter(Boolean);
  return [
    h("p", { class: "coach-verdict" }, who, verdict),
    ledger(race.mode, lesson, score),
    mistakes.length > 0 &&
      h(
        "ol",
        { class: "mistakes" },
        mistakes.map((mistake) => mistakeCard(race, id, mistake, signal)),
      ),
    notes.length > 0 && h("p", { class: "muted small" }, notes.join(" ")),
  ];
}

/**
 * From what could be expected to what was scored. Luck takes up the rounding, so that it adds up.
 * @param {ModeName} mode
 * @param {Lesson} lesson
 * @param {number} score
 */
function ledger(mode, lesson, score) {
  const [expected, given, unplayed] = [lesson.expected, lesson.given_away, lesson.unplayed].map(
    (amount) => roundAverage(mode, amount),
  );
  const luck = roundAverage(mode, score - expected + given + unplayed);
  const change = (/** @type {number} */ amount) =>
    h(
      "span",
      { class: amount > 0 ? "good" : amount < 0 ? "bad" : "" },
      `${amount > 0 ? "+" : ""}${formatAverage(mode, amount)}`,
    );
  const entry = (/** @type {string} */ label, /** @type {Node | string} */ value) =>
    h("div", {}, h("dt", {}, label), h("dd", { class: "number" }, value));
  return h(
    "dl",
    { class: "ledger" },
    entry("Good play expects", formatAverage(mode, expected)),
    entry("Mistakes", change(-given)),
    unplayed > 0 && entry("Left unplayed", change(-unplayed)),
    entry("Luck and small slips", change(luck)),
    entry("Score", formatAverage(mode, score)),
  );
}
