/** A result in words: who won, what decided it, and what it does not count for. */

/** @import { Feed } from "./feed.js" */
/** @import { Standing } from "./field.js" */
import { isAttempt } from "../challenge/addresses.js";
import { aboutMode } from "../games/index.js";
import { formatClock, formatScore, ordinal } from "../ui/format.js";
import { isTrial } from "./labels.js";

export const CAPS = "each day, three count against any one rival, and five against new guests";
const UNRATED = {
  rematch: "A rematch is not rated.",
  casual: "Not rated: only quick matches and tournament races are.",
  known_deal: "Not rated: the deal could have been known.",
  field: "Not rated: only a race of two is.",
  bot: "Not rated: a bot took part.",
  ineligible: "Not rated: one of the players cannot be listed.",
  overlap: "Not rated: a player was still in another rated race.",
  no_move: "Not rated: both players have to make a move.",
  assisted: "Not rated: first place went to a game that is marked assisted.",
  held: "Not rated yet: a very quick game waits for a moderator's check.",
  struck: "Not rated: a moderator took a result out.",
  capped: `Not rated: ${CAPS}.`,
};
const UNLISTED = {
  no_move: "you made no move",
  known_deal: "the deal was chosen or replayed, so it could have been known",
  bot: "bots are not listed",
  ineligible: "your account is not listed",
  hint: "you took a hint",
  peek: "you undid a move that showed a new card",
  recorded: "a deal that is raced against a recording does not count",
  held: "a game this quick waits for a moderator's check first",
  struck: "a moderator took it out",
  moved_entry: "your entry moved to this device in mid-game",
};

/** @param {Standing["unlisted"]} reason */
export function whyUnlisted(reason) {
  return (reason && UNLISTED[reason]) ?? "";
}

/** @param {Feed} feed */
export function triumphant({ me, standings }) {
  return standings.length === 1 ? standings[0].status === "won" : !me || me.place === 1;
}

/** @param {Feed} feed */
export function headline({ me, standings, size, race }) {
  const winners = standings.filter(({ place }) => place === 1);
  if (standings.length === 1) {
    const who = me ? "You" : winners[0].name;
    if (winners[0].status === "won") return `${who} cleared the table`;
    return !me && isAttempt(race) ? `${who}'s attempt` : "Game over";
  }
  if (winners.length > 1 && (!me || me.place === 1)) return "A dead heat";
  if (me?.place === 1) return "You win";
  return me && standings.length > 2
    ? `You came ${ordinal(me.place)} of ${size}`
    : `${winners[0].name} wins`;
}

/**
 * What parted the reader from the winner, or the winner from the runner-up.
 * @param {Feed} feed
 */
export function decider({ me, standings, race }) {
  const first = me?.place === 1 ? me : standings.find(({ place }) => place === 1);
  const second = me && me !== first ? me : standings.find((row) => row !== first && row.place <= 2);
  return first && second ? parting(race.mode, first, second, me) : "";
}

/**
 * What put one player ahead of another.
 * @param {Feed["mode"]} mode
 * @param {Standing} first
 * @param {Standing} second
 * @param {Standing} [me]
 */
export function parting(mode, first, second, me) {
  const name = (/** @type {Standing} */ row, you = "You") => (row === me ? you : row.name);
  const score = formatScore(mode, first.score);
  if (first.place === second.place)
    return first.unlisted === "no_move" ? "Nobody made a move." : `Level on ${score}, and on time.`;
  if (second.unlisted === "no_move" && first.score <= second.score)
    return `${name(second)} made no move, which ranks below anyone who did.`;
  if (first.score !== second.score) {
    const margin = formatScore(mode, first.score - second.score);
    return `${name(first)} finished ${margin} ahead of ${name(second, "you")}.`;
  }
  if (first.status === "won" && second.status !== "won")
    return `Level on ${score}. ${name(first)} cleared the table.`;
  const lead = (second.time ?? 0) - (first.time ?? 0);
  const level = `Level on ${score}. ${name(first)} got there ${span(lead)} sooner`;
  const longerWait = (first.waited ?? 0) - (second.waited ?? 0);
  if (longerWait < lead) return `${level}.`;
  return `${level}, once ${span(first.waited ?? 0)} of waiting for the network is taken out.`;
}

/**
 * The server's reasons why the race changed no rating, and the reader's game no leaderboard.
 * @param {Feed} feed
 */
export function uncounted({ me, race }) {
  if (!me) return "";
  if (isTrial(race)) return "This game began from the coach's position, and counts for nothing.";
  const why = whyUnlisted(me.unlisted);
  const { dollars, opening } = aboutMode(race.mode);
  const easier = race.settings.deal === "playable";
  const staked = dollars && race.source === "server" && !race.recorded && !easier;
  const charged = staked && !me.bot && me.unlisted !== "ineligible";
  const unrated = race.unrated ?? (me.capped?.includes("rating") && "capped");
  const shared = race.kind === "quick" ? "your rival is new here" : "others had this deal too";
  return [
    unrated && (UNRATED[unrated] ?? "Not rated."),
    !me.unlisted &&
      me.capped?.includes("wins") &&
      `Not on Wins${unrated === "capped" ? " either" : `: ${CAPS}`}.`,
    !me.unlisted &&
      me.off_best &&
      (easier
        ? `Not on the Best${dollars ? " or Bankroll" : ""} leaderboard: playable deals are easier.`
        : `Not on Best: ${shared}.`),
    me.unlisted && `Your score is not on the leaderboards${why ? `: ${why}` : ""}.`,
    me.unlisted && charged && `Its ${formatScore(race.mode, -opening)} still counts on Bankroll.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {number} milliseconds Shown finely enough never to read as nothing. */
function span(milliseconds) {
  if (milliseconds >= 60_000) return formatClock(milliseconds);
  const digits = milliseconds < 100 ? 3 : milliseconds < 10_000 ? 1 : 0;
  return `${Number((milliseconds / 1000).toFixed(digits))} s`;
}
