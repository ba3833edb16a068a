/** Quick match. With a mode in the address the search begins at once. The shell opens the race. */

/** @import { Queued, RunOffer } from "messages" */
/** @import { Visit } from "../../shell/router.js" */
/** @import { ModeName } from "../../games/mode.js" */
import { named } from "../../challenge/words.js";
import { aboutMode } from "../../games/index.js";
import { follow } from "../../shell/follow.js";
import { preferences, preferredMode } from "../../shell/preferences.js";
import { navigate, setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { action } from "../../ui/controls.js";
import { every, fill, h, write } from "../../ui/dom.js";
import { formatClock } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { explain } from "../../ui/problem.js";
import { redraw } from "../../ui/redraw.js";
import { toast } from "../../ui/toast.js";
import { MODE_NAMES, rating } from "./words.js";

/** @param {Visit} visit */
export function showQuickMatch(visit) {
  setTitle("Quick match");
  const mode = MODE_NAMES.find((name) => name === visit.query.get("mode"));
  return mode ? search(visit, mode) : offerModes(visit);
}

/** @param {Visit} visit */
async function offerModes({ root }) {
  const { modes } = await server.ask({ type: "profile", races: 0 }, "profile");
  const choices = modes.map(({ mode, rating: points, provisional }) =>
    h(
      "a",
      {
        class: `panel ladder-mode${mode === preferredMode() ? " felt" : ""}`,
        href: `/quick?mode=${mode}`,
      },
      h("h2", {}, aboutMode(mode).title),
      h(
        "span",
        { class: "muted" },
        points === null ? "Not rated yet" : ["Rating: ", rating(points, provisional)],
      ),
      icon("next"),
    ),
  );
  root.append(
    h(
      "div",
      { class: "page narrow" },
      h("h1", {}, "Quick match"),
      h(
        "p",
        { class: "muted" },
        "Pick a game, and race someone near your rating on the same deal.",
      ),
      h("div", { class: "columns ladder-modes" }, choices),
    ),
  );
}

/**
 * @param {Visit} visit
 * @param {ModeName} mode
 */
function search({ root, signal }, mode) {
  let since = server.now();
  let waiting = true;
  const clock = h("p", { class: "ladder-clock number", role: "timer" });
  const standing = h("p", { class: "muted" });
  const offer = h("div", { class: "ladder-offer", role: "status" });
  const [runs, bots] = [h("div", { class: "ladder-run" }), h("div", { class: "ladder-offer" })];
  runs.hidden = bots.hidden = true;
  offer.append(runs, bots);
  const playBot = () => server.ask({ type: "accept_bot", strength: preferences.strength });

  async function playRun() {
    const { race } = await server.ask({ type: "accept_run" }, "race");
    if (!signal.aborted) stop(race);
  }

  /** @param {string | null} race */
  function stop(race) {
    waiting = false;
    navigate(race ? `/r/${race}` : "/quick", { replace: true });
  }

  /** @param {Queued} queued */
  function hear(queued) {
    if (queued.race) return stop(queued.race);
    since = queued.since;
    write(standing, `Your ${queued.provisional ? "provisional " : ""}rating is ${queued.rating}`);
    const { run, bot_offered } = queued;
    redraw(runs, run, () => run && runOffer(run, playRun));
    redraw(
      bots,
      [bot_offered, Boolean(run)],
      () =>
        bot_offered && [
          !run && h("p", {}, "Nobody yet. Keep waiting, or play an unrated race now."),
          action([icon("bot"), "Race a bot"], playBot, {
            class: run ? "button" : "button primary",
            "data-key": "bot",
          }),
        ],
    );
  }

  async function cancel() {
    waiting = false;
    if (server.state === "offline") return stop(null);
    const { race } = await server.ask({ type: "unqueue" }, "unqueued");
    if (!signal.aborted) stop(race);
  }

  const cards = [..."♠♥♣"].map((suit) => h("span", { "data-suit": suit }));
  root.append(
    h(
      "div",
      { class: "page narrow" },
      h(
        "section",
        { class: "panel felt ladder-search" },
        h("p", { class: "eyebrow" }, aboutMode(mode).title),
        h("h1", {}, "Finding an opponent"),
        h("div", { class: "ladder-fan", "aria-hidden": true }, cards),
        clock,
        standing,
        action("Cancel", cancel),
        offer,
      ),
    ),
  );
  every(250, () => write(clock, formatClock(server.now() - since)), signal);
  server.on("queued", hear, signal);
  server.on(
    "unqueued",
    (message) => {
      if ("re" in message) return;
      toast("The search stopped here. You may be searching in another window.");
      stop(null);
    },
    signal,
  );
  follow(() => waiting && server.ask({ type: "queue", mode }), signal, {
    stop: () => waiting && { type: "unqueue" },
    failed: (error) => fill(root, explain(error)),
  });
}

/**
 * Taking the offer is the player's consent to be raced in turn, so it says all that comes of it.
 * @param {RunOffer} run
 * @param {() => Promise<void>} accept
 */
function runOffer({ player, rating }, accept) {
  const rival = player
    ? [
        "Nobody is here yet, but you can race a recording of ",
        named(player),
        rating !== null && `, rated ${rating}`,
        ".",
      ]
    : "Nobody is here yet, and there is no recording to race. You can play first, for whoever comes next.";
  const terms =
    "It is not rated. Your own run is recorded too, and others will race it under your name.";
  const label = player ? "Race the recording" : "Play first";
  return [
    h("p", {}, rival),
    h("p", { class: "muted small" }, terms),
    action([icon("play"), label], accept, { class: "button primary", "data-key": "run" }),
  ];
}
