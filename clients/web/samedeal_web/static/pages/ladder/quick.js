/** Quick match. With a mode in the address the search begins at once. The shell opens the race. */

/** @import { Queued } from "messages" */
/** @import { Visit } from "../../shell/router.js" */
/** @import { ModeName } from "../../games/mode.js" */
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
  const playBot = action(
    [icon("bot"), "Race a bot"],
    () => server.ask({ type: "accept_bot", strength: preferences.strength }),
    { class: "button primary" },
  );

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
    const words = "Nobody yet. Keep waiting, or play an unrated race now.";
    fill(offer, queued.bot_offered && [h("p", {}, words), playBot]);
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
        offer,
        action("Cancel", cancel),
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
