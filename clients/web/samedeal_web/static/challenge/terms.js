/** The small print of a challenge: what an attempt commits to, and when things close and open. */

/** @import { Attempt, Challenge } from "messages" */
import { server } from "../shell/server.js";
import { fromNow, lengthInWords, localTime } from "../ui/dates.js";
import { h } from "../ui/dom.js";
import { formatClock, formatScore, plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { named, scoreInTime } from "./words.js";

/** @param {Challenge} challenge */
export function canPlay({ phase, kind, race, mine }) {
  return phase === "open" && kind !== "quick" && !race && !mine;
}

/**
 * The maker's score, or else the best so far.
 * @param {Challenge} challenge
 */
export function scoreToBeat({ mode, by, standings }) {
  /** @type {Attempt | undefined} */
  const best = standings[0];
  const target = standings.find(({ player }) => player.id === by?.id) ?? best;
  if (!target) {
    const maker = by && by.id !== server.me.id;
    const words = maker && [
      named(by),
      " has not finished it yet, so you can set the score to beat.",
    ];
    return words && h("p", { class: "muted" }, words);
  }
  return h(
    "div",
    { class: "challenge-target" },
    h("p", { class: "eyebrow" }, "Score to beat"),
    h("strong", { class: "number" }, formatScore(mode, target.score)),
    h(
      "p",
      {},
      "by ",
      named(target.player),
      target.time > 0 && ` in ${formatClock(target.time)}`,
      target.assisted && ", with help",
    ),
    target.rank !== best.rank &&
      h(
        "p",
        { class: "muted small" },
        named(best.player),
        ` leads with ${scoreInTime(mode, best)}`,
      ),
  );
}

/** @param {Pick<Challenge, "settings">} challenge */
export function warning({ settings: { time_limit } }) {
  const limit = time_limit && `, ${lengthInWords(time_limit)}`;
  return h(
    "p",
    { class: "note challenge-warning" },
    icon("clock"),
    h(
      "span",
      {},
      h("strong", {}, `One attempt${limit || ""}.`),
      limit && " The clock keeps running if you leave.",
    ),
  );
}

/**
 * @param {Challenge} challenge
 * @returns {string[]}
 */
export function smallPrint(challenge) {
  const { phase, kind, closes_at, opens_at, on_honour, ranked, playing, mine } = challenge;
  const crowd = [
    canPlay(challenge) && ranked > 0 && `${plural(ranked, "player")} so far.`,
    playing > 0 && `${playing.toLocaleString("en")} playing now.`,
  ];
  const closing = kind === "daily" ? "The next deal comes" : "Closes";
  const sealed =
    phase === "open"
      ? mine && "Replays and analysis open once nobody can still play it."
      : `Replays, analysis and practice open when the last game ends, by ${localTime(opens_at ?? 0)}.`;
  return [
    crowd.filter(Boolean).join(" "),
    phase === "open" && `${closing} ${fromNow(closes_at)}, on ${localTime(closes_at)}.`,
    opens_at !== null && sealed,
    kind === "quick" && "A race against a recording is not rated.",
    challenge.settings.deal === "playable" && "A playable deal: it can be won without peeking.",
    on_honour && "On honour: this deal's cards could be looked up, so it counts on no leaderboard.",
  ].flatMap((line) => line || []);
}
