/** After a race: who won, how it went, and what to do next. */

/** @import { Race } from "messages" */
/** @import { Feed } from "./feed.js" */
/** @import { Scene } from "./scene.js" */
import { droppedFrom, drops } from "../shell/outbox.js";
import { server } from "../shell/server.js";
import { localTime } from "../ui/dates.js";
import { h, loadStyles, write } from "../ui/dom.js";
import { dollars, formatScore, plural } from "../ui/format.js";
import { redraw } from "../ui/redraw.js";
import { othersIn, reportButton } from "../ui/report.js";
import { announce } from "../ui/toast.js";
import { analysisPanel } from "./analysis-panel.js";
import { fairnessPanel } from "./fairness.js";
import { linesOf, scoreGraph } from "./graph.js";
import { medal, tallyLine } from "./honours.js";
import { raceTitle, timeTaken } from "./labels.js";
import { nextSteps } from "./next-steps.js";
import { ruledVerdict, rulingNote } from "./ruled.js";
import { ratingChange, standingsList } from "./standings.js";
import { tournamentPlace } from "./tournament-place.js";
import { decider, headline, triumphant, uncounted } from "./verdict.js";

loadStyles("./result.css", import.meta.url);

const ENDINGS = {
  all_stopped: "",
  time_limit: "Time ran out",
  idle_limit: "Nobody was moving",
  stopped: "The organiser stopped the race",
};
const LINES = 5;
/** How many of the leaders an analysis is of. */
const REVIEWED = 8;

/** @type {Scene} */
export function result({ feed, signal }) {
  const { race } = feed;
  const closed = race.opens_at !== null;
  const graph = scoreGraph(race.mode);
  const next = h("div", { class: "stack tight" });
  const list = standingsList(feed, "Final standings", { leaders: REVIEWED });
  const charted = () => feed.standings.filter((row, index) => index < LINES || row === feed.me);
  const [why, title, emblem] = [h("p"), h("h1"), h("div", { class: "parts" })];
  const others = () => othersIn(feed.standings, race.race);
  let curves = "";
  const loadCurves = feed.followCurves(() => charted().map(({ id }) => id), signal);
  feed.onChange(() => {
    const wanted = charted()
      .map(({ id }) => id)
      .join();
    if (curves && curves !== wanted) loadCurves();
    curves = wanted;
    list.show();
    const ruled = ruledVerdict(feed);
    // Another page of a large field may not have the winner's row, or the runner-up's.
    write(title, ruled?.headline || title.textContent || headline(feed));
    redraw(emblem, ruled, () =>
      medal((ruled ? ruled.triumphant : triumphant(feed)) ? "trophy" : "flag"),
    );
    const decided = decider(feed);
    write(why, (ruled && decided ? `As played: ${decided}` : decided) || why.textContent || "");
    why.hidden = !why.textContent;
    graph.draw(linesOf(charted(), feed.curves), feed.elapsed);
    redraw(next, [feed.race.rematch, feed.race.offer], () => nextSteps(feed));
  }, signal);

  announce(`${title.textContent}. ${why.textContent}`);
  return h(
    "div",
    { class: "page" },
    h(
      "section",
      { class: "panel felt verdict" },
      emblem,
      h("p", { class: "eyebrow" }, raceTitle(race)),
      title,
      rulingNote(feed, signal),
      why,
      ownFacts(feed, signal),
      tally(race),
      race.tournament && tournamentPlace(race.race, race.tournament, signal),
      next,
    ),
    closed && h("p", { class: "note" }, whenOpen(race)),
    h(
      "div",
      { class: "columns halves" },
      h(
        "section",
        { class: "panel stack tight" },
        h("h2", {}, "Result"),
        list.element,
        race.previous &&
          h(
            "a",
            { class: "small", href: `/r/${race.previous}?result` },
            "The race before this one",
          ),
        others().length > 0 && h("div", { class: "row end" }, reportButton("Report", others)),
      ),
      h("section", { class: "panel stack" }, h("h2", {}, "Score over time"), graph.element),
      !closed && [analysisPanel(feed, signal), fairnessPanel(race, signal)],
    ),
  );
}

/**
 * The reader's score, how the game ended, and what it did to their total and rating.
 * @param {Feed} feed
 * @param {AbortSignal} signal
 * @param {{ caveats?: boolean }} [options] Whether to say what it does not count for.
 */
export function ownFacts(feed, signal, { caveats = true } = {}) {
  const { race, me, standings } = feed;
  const shown = me ?? standings[0];
  const facts = [
    `${me ? "You scored" : "Best score:"} ${formatScore(race.mode, shown.score)}${shown.time ? ` in ${timeTaken(shown)}` : ""}`,
    race.ending && ENDINGS[race.ending],
  ];
  const [total, rated, caveat] = [h("span"), h("span"), h("p", { class: "muted small" })];
  // A moderator may release or strike the game while its result is open.
  feed.onChange(() => {
    const rating = feed.me?.rating;
    redraw(rated, [rating], () => rating && [" · ", ratingChange(rating, { labelled: true })]);
    write(caveat, caveats ? uncounted(feed) : "");
    caveat.hidden = !caveat.textContent;
    const kept = race.settings.running_total ? feed.boards.get(server.me.id)?.total : null;
    write(total, typeof kept === "number" ? ` · Total ${dollars(kept)}` : "");
  }, signal);
  return [
    h("p", { class: "muted" }, facts.filter(Boolean).join(" · "), total, rated),
    caveat,
    droppedNote(race.race, signal),
  ];
}

/**
 * @param {string} race
 * @param {AbortSignal} signal
 */
function droppedNote(race, signal) {
  const note = h("p", { class: "note" });
  const show = () => {
    write(note, droppedFrom(race).join(" "));
    note.hidden = !note.textContent;
  };
  drops.addEventListener("change", show, { signal });
  show();
  return note;
}

/** @param {Race} race */
function whenOpen({ tournament, opens_at }) {
  if (tournament)
    return "Other tables have the same deal. Its seed, replay and analysis open when the last of them ends.";
  return `The seed, replay and analysis open once everyone has played it: ${localTime(opens_at ?? 0)}.`;
}

/** @param {Race} race */
function tally({ players, kind }) {
  if (players.length < 2 || kind === "tournament") return null;
  if (players.length === 2) return tallyLine(players);
  const leaders = players
    .filter(({ wins }) => wins)
    .sort((a, b) => b.wins - a.wins)
    .slice(0, LINES);
  return h(
    "p",
    { class: "small" },
    leaders.map(({ name, wins }, index) => [
      index > 0 && " · ",
      h("bdi", {}, name),
      `: ${plural(wins, "win")}`,
    ]),
  );
}
