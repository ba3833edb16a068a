/** What can be done about a challenge: play it, pass it on, answer it, look back on it. */

/** @import { Challenge } from "messages" */
/** @import { ChallengeFeed } from "./feed.js" */
/** @import { Habit } from "./daily.js" */
import { server } from "../shell/server.js";
import { action } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { shareLink, shareText } from "../ui/share.js";
import { analysisPath, dailyBoardPath, dailyPath } from "./addresses.js";
import { boast, yesterdayLink } from "./daily.js";
import { challengeBack, challengeFriends, challengeOn, play, practise } from "./starting.js";
import { canPlay } from "./terms.js";

const MAIN = { class: "button primary large", "data-key": "next" };

/** @param {string} key */
const keyed = (key) => ({ class: "button", "data-key": key });

/**
 * @param {string} href
 * @param {import("../ui/dom.js").Child} words
 */
const link = (href, words, attributes = keyed(href)) => h("a", { ...attributes, href }, words);

/**
 * @param {ChallengeFeed} feed
 * @param {Habit} habit
 * @param {boolean} atResult Whether the reader's own attempt, with its analysis, is on the page.
 */
export function steps(feed, habit, atResult) {
  const { challenge, kind, mode, day, phase, by, mine, opens_at, ranked, previous, league, race } =
    feed.challenge;
  const open = phase === "open";
  const making = open && by?.id === server.me.id;
  const lookedInto = mine?.race ?? feed.challenge.standings[0]?.race;
  const more = [
    opens_at === null && [
      ranked > 0 && link(`/c/${challenge}/replay`, [icon("play"), "Watch the replays"]),
      !atResult && lookedInto && link(analysisPath(lookedInto), [icon("bulb"), "Analysis"]),
      // While it is open, practice would be a look at the cards before the one attempt.
      (mine || !open) &&
        action(
          [icon("restart"), "Practise this deal"],
          () => practise(challenge),
          keyed("practise"),
        ),
      !open &&
        atResult &&
        mine?.race &&
        action(
          [icon("swords"), "Challenge a friend"],
          () => challengeOn(mine.race ?? ""),
          keyed("on"),
        ),
    ],
    day && [
      link(dailyBoardPath(mode, day), [
        icon("chart"),
        open ? "Today's leaderboard" : "That day's leaderboard",
      ]),
      open && yesterdayLink(habit.news, mode),
      !open && mine && shareResult(feed.challenge, habit, keyed("share")),
    ],
    kind === "link" &&
      !passesOn(feed.challenge) &&
      (mine || !open) &&
      share(challenge, "Share", keyed("share")),
    making && !mine && share(challenge, "Send the link", keyed("share")),
    league && !mine && (open || race) && link(`/t/${league.tournament}`, "See the league"),
    previous && link(`/c/${previous}`, "The deal before"),
    making && action("Close it now", () => close(feed), keyed("close")),
  ];
  return [
    h("div", { class: "row" }, mainStep(feed.challenge, habit)),
    more.flat().some(Boolean) && h("div", { class: "row other-steps" }, more),
  ];
}

/**
 * @param {Challenge} picture
 * @param {Habit} habit
 */
function mainStep(picture, habit) {
  const { challenge, kind, mode, phase, race, mine, next, league } = picture;
  if (race && !mine) return link(`/r/${race}`, "Back to your game", MAIN);
  if (canPlay(picture)) return action([icon("play"), "Play"], () => play(picture), MAIN);
  if (league) return link(`/t/${league.tournament}`, "Back to the league", MAIN);
  if (kind === "quick")
    return link(`/quick?mode=${mode}`, mine ? "New rival" : "Find a rival", MAIN);
  if (kind === "daily")
    return phase === "open"
      ? shareResult(picture, habit, MAIN)
      : link(dailyPath(mode), "Today's deal", MAIN);
  if (answerable(picture))
    return next
      ? link(`/c/${next}`, "On to the next deal", MAIN)
      : action([icon("swords"), "Challenge back"], () => challengeBack(challenge), MAIN);
  if (passesOn(picture)) return share(challenge, "Send the link", MAIN);
  return action("Start a new challenge", () => challengeFriends({ mode }), MAIN);
}

/** @param {Challenge} challenge */
function answerable({ mine, tally, against }) {
  return Boolean(mine && against && tally?.players[0].id === server.me.id);
}

/**
 * Whether the thing to do next is to find somebody to play it.
 * @param {Challenge} challenge
 */
function passesOn(challenge) {
  return challenge.phase === "open" && !answerable(challenge);
}

/**
 * @param {string} challenge
 * @param {string} words
 * @param {Record<string, string>} attributes
 */
function share(challenge, words, attributes) {
  return action([icon("share"), words], () => shareLink(`/c/${challenge}`), attributes);
}

/**
 * @param {Challenge} challenge
 * @param {Habit} habit
 * @param {Record<string, string>} attributes
 */
function shareResult(challenge, habit, attributes) {
  return action(
    [icon("share"), "Share your result"],
    () => shareText(boast(challenge, habit)),
    attributes,
  );
}

/** @param {ChallengeFeed} feed */
async function close(feed) {
  const { challenge, race, on_honour } = feed.challenge;
  const detail = [
    race
      ? "Nobody else can start it."
      : "Nobody can start it, and you have not played it yourself.",
    "Games in play still count.",
    !on_honour && "Then the cards and the replays open to everyone.",
  ];
  if (!(await confirmed("Close this challenge?", detail.filter(Boolean).join(" "), "Close it")))
    return;
  await server.ask({ type: "close_challenge", challenge });
  await feed.refresh();
}
