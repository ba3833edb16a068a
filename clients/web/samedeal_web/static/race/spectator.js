/** A race from outside: for a spectator, and for a player who has stopped. */

/** @import { Feed } from "./feed.js" */
/** @import { Scene } from "./scene.js" */
import { server } from "../shell/server.js";
import { action } from "../ui/controls.js";
import { lengthInWords } from "../ui/dates.js";
import { every, h, write } from "../ui/dom.js";
import { formatScore, plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { copyText, publicUrl } from "../ui/share.js";
import { MOST_SKIPPED_BOTS } from "./allowances.js";
import { Boards } from "./boards.js";
import { addExpected, forecastPanel } from "./forecast.js";
import { linesOf, scoreGraph } from "./graph.js";
import { raceClock, raceTitle, secondsToStart } from "./labels.js";
import { whyWatching } from "./why-watching.js";

/** @type {Scene} */
export function spectator({ feed, signal }) {
  const { mode, settings, tournament, kind } = feed.race;
  const sealed = kind === "daily" || (settings.watch === "sealed" && !feed.casting);
  const boards = new Boards(feed, signal, () => {
    standings.ask();
    loadCurves();
    showBoards();
  });
  const showBoards = () => boards.show((id) => feed.boards.get(id));
  const onclick = () => {
    boards.chosen = false;
  };
  const toLeaders = h("button", { class: "button small", onclick }, "Follow the leaders");
  const graph = scoreGraph(mode);
  const forecast = forecastPanel(feed);
  /** @type {Feed["curves"]} */
  const expected = new Map();
  /** @type {Feed["forecast"]} */
  let drawn = null;
  const standings = boards.picker(boards.crowded && !sealed);
  const [crowd, phase] = [h("span"), h("span", { class: "badge live" })];
  const loadCurves = feed.followCurves(() => boards.picks, signal);
  feed.onChange(showBoards, signal);

  const update = () => {
    const { race } = feed;
    write(
      phase,
      race.phase === "countdown"
        ? `Starts in ${secondsToStart(race)}`
        : race.phase === "over"
          ? "Over"
          : race.delay
            ? `${lengthInWords(race.delay)} delay`
            : "Live",
    );
    write(crowd, plural(feed.spectators, "spectator"));
    boards.followLeaders();
    toLeaders.hidden = !boards.chosen;
    if (feed.forecast && feed.forecast !== drawn) addExpected(expected, feed.forecast);
    drawn = feed.forecast;
    forecast.show(drawn?.players);
    graph.draw(linesOf(boards.players, feed.curves, expected), feed.elapsed);
    boards.showLines();
    standings.show();
  };
  every(400, update, signal);

  return h(
    "div",
    { class: "page broad" },
    h(
      "header",
      { class: "row spread" },
      h("div", { class: "row" }, phase, h("h1", { class: "modest" }, raceTitle(feed.race))),
      h(
        "div",
        { class: "row" },
        h("span", { class: "muted small" }, icon("eye"), " ", crowd),
        tournament && h("a", { class: "button small", href: `/t/${tournament}` }, "Tournament"),
        action([icon("copy"), "Copy link"], () => copyText(publicUrl(`/r/${feed.code}`)), {
          class: "button small",
        }),
        h("strong", { class: "big-clock" }, raceClock(feed, signal)),
      ),
    ),
    whyWatching(feed.race, signal),
    ownResult(feed, signal),
    h(
      "div",
      { class: sealed ? "stack" : "arena" },
      sealed
        ? h(
            "p",
            { class: "note" },
            "The boards are sealed until the race is over. The scores are live.",
          )
        : [boards.element, (feed.casting || feed.race.opens_at === null) && forecast.element],
      h(
        "div",
        { class: "columns" },
        h("section", { class: "panel stack tight" }, h("h2", {}, "The lead"), graph.element),
        h(
          "section",
          { class: "panel stack tight" },
          h("div", { class: "row spread" }, h("h2", {}, "Standings"), toLeaders),
          standings.element,
        ),
        settings.watch === "fog" &&
          !feed.casting &&
          !sealed &&
          h(
            "p",
            { class: "muted small" },
            "A card marked ? is in the fog: somebody who is still racing has not seen it yet.",
          ),
      ),
    ),
  );
}

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
function ownResult(feed, signal) {
  const { me, race } = feed;
  if (!me) {
    const leftOut = race.previous && feed.known.has(server.me.id);
    return (
      leftOut &&
      h("p", { class: "note" }, "The rematch started without you. It does not count for you.")
    );
  }
  const deed = me.status === "won" ? "You cleared the table for" : "You stopped at";
  const skip = action("Skip to the result", () => server.ask({ type: "leave", race: race.race }), {
    class: "button primary small",
  });
  feed.onChange(() => {
    const playing = feed.standings.filter(({ status }) => status === "playing");
    const onlyBots =
      playing.every(({ strength }) => strength) && playing.length <= MOST_SKIPPED_BOTS;
    const open = feed.race.phase === "running" && !race.tournament && !feed.excerpt;
    skip.hidden = !(open && onlyBots);
  }, signal);
  return h(
    "div",
    { class: "note row spread" },
    h(
      "p",
      {},
      h("strong", {}, `${deed} ${formatScore(race.mode, me.score)}.`),
      " The result comes when the others have finished.",
    ),
    skip,
  );
}
