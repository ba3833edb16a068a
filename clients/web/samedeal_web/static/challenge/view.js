/** A challenge on the screen: its own page, and the result of an attempt at it. */

import { medal, tallyLine } from "../race/honours.js";
/** @import { Challenge } from "messages" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Habit } from "./daily.js" */
/** @import { ChallengeFeed } from "./feed.js" */
import { rulesList } from "../race/rules.js";
import { nameForm } from "../shell/name.js";
import { server } from "../shell/server.js";
import { dayInWords } from "../ui/dates.js";
import { every, h, loadStyles } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { redraw } from "../ui/redraw.js";
import { sharePanel } from "../ui/share.js";
import { dailyFigures, followHabit, pastDays } from "./daily.js";
import { graphPanel, standingsPanel } from "./panels.js";
import { steps } from "./steps.js";
import { canPlay, scoreToBeat, smallPrint, warning } from "./terms.js";
import { verdictOf } from "./verdict.js";
import { challengeTitle, scoreInTime } from "./words.js";

loadStyles("../race/race.css", import.meta.url);
loadStyles("../race/result.css", import.meta.url);
loadStyles("./challenge.css", import.meta.url);

const AS_TIME_PASSES = 20_000;

/**
 * @param {ChallengeFeed} feed
 * @param {AbortSignal} signal
 * @param {{ facts: Child, panels: Child }} [result] What the reader's own game adds.
 */
export function challengeView(feed, signal, result) {
  const { code, mode } = feed;
  const { kind, day } = feed.challenge;
  /** @type {Habit} */
  const habit = {};
  const [emblem, words, buttons, print] = ["", "stack tight", "stack tight", "muted small"].map(
    (look) => h("div", { class: look }),
  );
  words.setAttribute("aria-live", "polite");
  const scores = h("div", { class: "challenge-scores" });
  const past = h("section", { class: "panel stack tight", hidden: true });
  const invitation = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Send it to a friend"),
    kind === "link" && sharePanel(`/c/${code}`, code),
  );
  const naming = h(
    "section",
    { class: "panel stack tight" },
    nameForm(),
    h("details", {}, h("summary", {}, "How to play"), rulesList(mode)),
  );

  function draw() {
    const { challenge } = feed;
    const { phase, mine, by, race, next, opens_at } = challenge;
    const { picture, headline, detail } = verdictOf(feed);
    const told = [
      h("h1", {}, headline),
      h("p", {}, detail),
      canPlay(challenge) && scoreToBeat(challenge),
      mine && !result && h("p", { class: "muted" }, `Your attempt: ${scoreInTime(mode, mine)}`),
      day && dailyFigures(challenge, habit),
      tally(challenge),
      canPlay(challenge) && warning(challenge),
    ];
    const offered = [phase, race, mine, next, opens_at, challenge.tally, challenge.bot_score];
    const lines = smallPrint(challenge);
    redraw(emblem, picture, () => medal(picture));
    // A screen reader hears this part again each time that it is drawn.
    redraw(
      words,
      told.map((part) => (part ? part.textContent : "")),
      () => told,
    );
    redraw(buttons, [offered, habit, feed.size > 0, mine && challenge.ranked], () =>
      steps(feed, habit, Boolean(result)),
    );
    redraw(print, lines, () => lines.map((line) => h("p", {}, line)));
    redraw(
      past,
      habit.news?.dailies.filter((daily) => daily.day !== habit.news?.today),
      () => habit.news && pastDays(habit.news, mode),
    );

    const making = by?.id === server.me.id;
    // Somebody who has come to play is shown one score to beat, and not a table of them.
    const listed = feed.size > 0 && (making || !canPlay(challenge));
    if (listed && !scores.hasChildNodes())
      scores.append(standingsPanel(feed, signal), graphPanel(feed, signal));
    invitation.hidden = kind !== "link" || phase !== "open" || !(making || mine);
    naming.hidden = !canPlay(challenge) && (invitation.hidden || !making);
  }

  if (day) followHabit(feed, (part) => Object.assign(habit, part) && draw(), signal);
  feed.onChange(draw, signal);
  every(AS_TIME_PASSES, draw, signal);
  const title = [challengeTitle(feed.challenge), day && dayInWords(day)]
    .filter(Boolean)
    .join(" · ");
  return h(
    "div",
    { class: "page challenge" },
    h(
      "section",
      { class: "panel felt verdict" },
      emblem,
      h("p", { class: "eyebrow" }, title),
      words,
      result?.facts,
      buttons,
      print,
    ),
    h("div", { class: "columns halves" }, scores, result?.panels, invitation, naming, past),
  );
}

/** @param {Challenge} challenge */
function tally({ tally }) {
  if (!tally || tally.wins[0] + tally.wins[1] + tally.draws === 0) return null;
  const { players, wins, draws } = tally;
  return h(
    "div",
    {},
    tallyLine(players.map(({ name }, index) => ({ name, wins: wins[index] }))),
    draws > 0 && h("p", { class: "muted small" }, `and ${plural(draws, "draw")}`),
  );
}
