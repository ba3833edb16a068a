/** How a challenge stands for its reader: before their attempt, during it, and after. */

/** @import { Attempt, Challenge } from "messages" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Leaf } from "../ui/dom.js" */
/** @import { ChallengeFeed } from "./feed.js" */
import { parting, whyUnlisted } from "../race/verdict.js";
import { server } from "../shell/server.js";
import { dayInWords } from "../ui/dates.js";
import { formatScore, plural } from "../ui/format.js";
import { named, placeInWords, scoreInTime } from "./words.js";

/**
 * @typedef {object} Verdict
 * @property {IconName} picture A trophy is drawn in gold.
 * @property {Leaf | Leaf[]} headline
 * @property {Leaf | Leaf[]} detail
 */

/**
 * @param {ChallengeFeed} feed
 * @returns {Verdict}
 */
export function verdictOf(feed) {
  const { challenge } = feed;
  const { mine, race, phase } = challenge;
  if (mine) return played(feed, mine);
  if (race) {
    const detail = "Its clock is still running, and it counts as it stands when the time is up.";
    return { picture: "clock", headline: "Your attempt is under way", detail };
  }
  return phase === "open" ? invitation(challenge) : missed(challenge);
}

/**
 * @param {Challenge} challenge
 * @returns {Verdict}
 */
function invitation({ kind, by, previous, tally, league }) {
  if (league) {
    const detail = "The league's members each play this deal once, whenever they like.";
    return { picture: "calendar", headline: [named(league), `, round ${league.round}`], detail };
  }
  if (kind === "daily")
    return {
      picture: "calendar",
      headline: "Today's deal",
      detail: "The same cards for everyone.",
    };
  if (kind === "quick") {
    const detail = "Quick match gives it out to players who are waiting. Its link cannot start it.";
    return { picture: "bolt", headline: "This deal is for quick match", detail };
  }
  if (by?.id !== server.me.id) {
    const back = previous && tally?.players[0].id === server.me.id ? " back" : "";
    const headline = by ? [named(by), ` challenges you${back}`] : "You are challenged";
    return { picture: "swords", headline, detail: "Play the same cards, whenever you like." };
  }
  const detail =
    previous && tally
      ? [named(tally.players[1]), " will find it on their home page. You can send the link too."]
      : "Play it now, and send the link. Whoever opens it gets the same cards.";
  return { picture: "swords", headline: "Your challenge is ready", detail };
}

/**
 * @param {Challenge} challenge
 * @returns {Verdict}
 */
function missed({ league, day, mode, ranked, playing, standings: [best] }) {
  const closed = `${league ? `Round ${league.round}` : "This challenge"} has closed`;
  const headline = day ? `The deal of ${dayInWords(day)}` : closed;
  const detail = best
    ? [
        `${plural(ranked, "player")}. The best was `,
        named(best.player),
        `, with ${scoreInTime(mode, best)}.`,
      ]
    : `Nobody ${playing ? "has finished" : "played"} it.`;
  return { picture: day ? "calendar" : "flag", headline, detail };
}

/**
 * @param {ChallengeFeed} feed
 * @param {Attempt} mine
 * @returns {Verdict}
 */
function played(feed, mine) {
  const { kind, mode, ranked, against, standings, phase, playing } = feed.challenge;
  const settled = phase !== "open" && !playing;
  const headline = `You scored ${formatScore(mode, mine.score)}`;
  if (!mine.rank) {
    const why = whyUnlisted(mine.unlisted);
    const detail = `Your try is used, and is not on the day's board${why ? `: ${why}` : ""}.`;
    return { picture: "flag", headline, detail };
  }
  const best = standings.find(({ player }) => player.id !== mine.player.id);
  const other = kind === "quick" ? against : (against ?? best);
  if (!other) return { picture: "flag", headline, detail: alone(kind, settled) };

  const [me, them] = [feed.standingOf(mine), feed.standingOf(other)];
  const detail = me.place <= them.place ? parting(mode, me, them, me) : parting(mode, them, me, me);
  if (kind === "daily" || (kind !== "quick" && ranked > 2)) {
    const headline = `You ${settled ? "came" : "are"} ${placeInWords(mine, ranked)}${kind === "league" ? " in this round" : ""}`;
    return { picture: mine.rank === 1 ? "trophy" : "flag", headline, detail };
  }
  const rival = [named(them), kind === "quick" && "'s recorded run"];
  if (me.place === them.place) return { picture: "flag", headline: "A dead heat", detail };
  return me.place < them.place
    ? { picture: "trophy", headline: ["You beat ", ...rival], detail }
    : { picture: "flag", headline: [...rival, " beat you"], detail };
}

/**
 * @param {Challenge["kind"]} kind
 * @param {boolean} settled
 */
function alone(kind, settled) {
  if (kind === "quick") return "Your run is recorded, for whoever comes next to race.";
  if (settled) return "Nobody else played this deal.";
  return kind === "daily"
    ? "You are the first on the day's board. Others will race your run."
    : "That is the score to beat. Nobody else has finished yet.";
}
