/** A challenge's link, and the daily deal of any day. */

/** @import { Visit } from "../../shell/router.js" */
/** @import { ModeName } from "../../games/mode.js" */
import { dailyBoardPath, dailyPath } from "../../challenge/addresses.js";
import { ChallengeFeed } from "../../challenge/feed.js";
import { challengeView } from "../../challenge/view.js";
import { challengeTitle } from "../../challenge/words.js";
import { aboutMode, MODES } from "../../games/index.js";
import { readCode } from "../../shell/links.js";
import { preferredMode } from "../../shell/preferences.js";
import { setTitle } from "../../shell/router.js";
import { refused } from "../../shell/server.js";
import { dayInWords, isDay, today } from "../../ui/dates.js";
import { fill, h } from "../../ui/dom.js";
import { newerGame, problem } from "../../ui/problem.js";

const MODE_NAMES = /** @type {ModeName[]} */ (Object.keys(MODES));

/** @type {import("../../shell/router.js").Page} */
export default async function show(visit) {
  const { root, params } = visit;
  const mode = MODE_NAMES.find((name) => name === (params.mode ?? preferredMode()));
  const { code, day } = params;
  if (!mode || (day && !isDay(day)))
    return fill(root, problem("No such deal", "Check the link, or start from home."));
  try {
    await present(visit, code ? { challenge: readCode(code) } : { mode, day });
  } catch (error) {
    if (!refused(error, "not_found", "bad_message")) throw error;
    fill(root, code ? noChallenge() : noDeal(mode, day));
  }
}

/**
 * @param {Visit} visit
 * @param {import("../../challenge/feed.js").Subject} subject
 */
async function present({ root, signal }, subject) {
  const feed = await ChallengeFeed.open(subject, signal);
  if (!(feed.mode in MODES)) return fill(root, newerGame());
  setTitle(challengeTitle(feed.challenge));
  feed.addEventListener("gone", () => fill(root, noChallenge()));
  const view = challengeView(feed, signal);
  if (feed.challenge.day)
    view.prepend(otherModes(feed.mode, "day" in subject ? subject.day : null));
  fill(root, view);
}

/**
 * @param {ModeName} shown
 * @param {string | null} [day]
 */
function otherModes(shown, day) {
  const links = MODE_NAMES.map((mode) =>
    h(
      "a",
      {
        class: "button small",
        href: dailyPath(mode, day),
        "aria-current": mode === shown && "page",
      },
      aboutMode(mode).title,
    ),
  );
  return h("nav", { class: "challenge-modes", "aria-label": "Each game's daily deal" }, links);
}

function noChallenge() {
  return problem(
    "No such challenge",
    "Check the link. A challenge is also deleted some time after it closes.",
  );
}

/**
 * @param {ModeName} mode
 * @param {string} day
 */
function noDeal(mode, day = today()) {
  const past = day < today();
  return h(
    "div",
    { class: "page narrow empty" },
    h("h1", {}, `No deal for ${dayInWords(day)}`),
    h(
      "p",
      {},
      past ? "Nobody asked for one that day, or it is no longer kept." : "That day has not begun.",
    ),
    h("a", { class: "button primary", href: dailyPath(mode) }, "Today's deal"),
    past && h("a", { href: dailyBoardPath(mode, day) }, "That day's leaderboard"),
  );
}
