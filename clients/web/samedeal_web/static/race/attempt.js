/** After the player's own attempt at a challenge: how it stands against the others'. */

/** @import { Scene } from "./scene.js" */
import { ChallengeFeed } from "../challenge/feed.js";
import { challengeView } from "../challenge/view.js";
import { deadlineInWords, playRound } from "../pages/tournaments/league.js";
import { fill, h } from "../ui/dom.js";
import { announce } from "../ui/toast.js";
import { analysisPanel } from "./analysis-panel.js";
import { fairnessPanel } from "./fairness.js";
import { medal } from "./honours.js";
import { raceTitle } from "./labels.js";
import { ownFacts } from "./result.js";
import { rulingNote } from "./ruled.js";
import { tournamentPlace } from "./tournament-place.js";
import { headline } from "./verdict.js";

/** @type {Scene} */
export function attemptResult({ feed, signal }) {
  const { race } = feed;
  const { challenge, mode, day } = race;
  // The daily deal's own verdict says why a game is not on its board.
  const own = ownFacts(feed, signal, { caveats: !day });
  const [league, panels] = [h("div", { class: "parts" }), h("div", { class: "parts" })];
  const facts = [...own, race.tournament && rulingNote(feed, signal), league];
  /** @type {boolean | undefined} */
  let wasPublic;
  let following = new AbortController();
  signal.addEventListener("abort", () => following.abort());
  feed.onChange(() => {
    const isPublic = feed.race.opens_at === null;
    if (isPublic === wasPublic) return;
    wasPublic = isPublic;
    if (isPublic) fill(panels, analysisPanel(feed, signal), fairnessPanel(feed.race, signal));
    if (!race.tournament) return;
    // A large league is let go once it has counted the attempt, and has news again now.
    following.abort();
    following = new AbortController();
    fill(league, tournamentPlace(race.race, race.tournament, following.signal, nextAttempt));
  }, signal);
  const root = h("div");

  /** All that the race alone can say, for until its challenge has counted it. */
  const plain = () =>
    h(
      "div",
      { class: "page" },
      h(
        "section",
        { class: "panel felt verdict" },
        medal("flag"),
        h("p", { class: "eyebrow" }, raceTitle(race)),
        h("h1", {}, headline(feed)),
        facts,
        race.tournament &&
          h("a", { class: "button", href: `/t/${race.tournament}` }, "Back to the league"),
      ),
      h("div", { class: "columns halves" }, panels),
    );

  /** @param {ChallengeFeed} standings */
  function follow(standings) {
    let shown = false;
    standings.onChange(() => {
      if (shown || !standings.challenge.mine) return;
      shown = true;
      fill(root, challengeView(standings, signal, { facts, panels }));
      announce(root.querySelector("h1")?.textContent ?? "");
      if (location.hash === "#analysis") panels.firstElementChild?.scrollIntoView();
    }, signal);
  }

  fill(root, plain());
  // A race may outlive its challenge.
  ChallengeFeed.open(challenge ? { challenge } : { mode, day }, signal).then(follow, () => {});
  return root;
}

/** @param {import("messages").Tournament} league */
function nextAttempt(league) {
  return [h("p", {}, deadlineInWords(league)), ...playRound(league)];
}
