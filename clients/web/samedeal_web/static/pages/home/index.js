/** Home: the three ways to start now, and the others under them. The masthead leads to the rest. */

import { faceOf } from "../../board/faces.js";
import { followNews } from "../../challenge/news.js";
import { challengeFriends } from "../../challenge/starting.js";
import { aboutMode, GAMES } from "../../games/index.js";
import { showRules } from "../../race/rules.js";
import { playSolo, raceBot, raceFriends } from "../../race/starting.js";
import { onPreferences, prefer, preferences, preferredMode } from "../../shell/preferences.js";
import { unfinished } from "../../shell/summons.js";
import { action, segmented } from "../../ui/controls.js";
import { h, loadStyles } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { nextArena } from "./arena.js";
import { carryOn } from "./carry-on.js";
import { codeForm } from "./code-form.js";
import { isFresh, newsPanel } from "./news.js";
import { gameOptions } from "./options.js";
import { todaysDeal } from "./today.js";

/** @typedef {import("../../ui/icons.js").IconName} IconName */

loadStyles("../../board/board.css", import.meta.url);
loadStyles("./home.css", import.meta.url);

/** News that comes later than this goes under the buttons, which must not move from under a tap. */
const WAIT_FOR_NEWS = 300;

/** @type {import("../../shell/router.js").Page} */
export default async function show({ root, secrets, signal }) {
  const [news, today, arena] = [newsPanel(), todaysDeal(signal), nextArena(signal)];
  const fresh = await new Promise((resolve) => {
    const hear = (/** @type {import("messages").Challenges} */ heard) => {
      news.show(heard.challenges);
      today.show(heard);
      resolve(!news.element.hidden && heard.challenges.some(isFresh));
    };
    followNews(2, hear, signal);
    setTimeout(resolve, WAIT_FOR_NEWS, false);
  });
  if (signal.aborted) return;
  const options = gameOptions(signal);
  const newsIsIn = !news.element.hidden;
  // Whoever has games waiting needs the room for them, and knows what the site is.
  const newcomer = !newsIsIn && unfinished.size === 0;
  root.append(
    h(
      "div",
      { class: "page home" },
      fresh && news.element,
      h("section", { class: "panel felt hero" }, pitch(newcomer), starts(options, signal)),
      carryOn(signal),
      newsIsIn && !fresh && news.element,
      codeForm(),
      h(
        "div",
        { class: "ways" },
        today.element,
        start("swords", "Challenge a friend", "You play now, they play later", () =>
          challengeFriends(options.challenge()),
        ),
        h(
          "a",
          { class: "button start", href: "/live" },
          icon("eye"),
          h("strong", {}, "Live races"),
          h("small", {}, "Watch others play"),
        ),
      ),
      arena,
      !newsIsIn && news.element,
    ),
  );
  const token = secrets.get("token");
  if (token) import("./identity.js").then(({ offerIdentity }) => offerIdentity(token));
}

/** @param {boolean} newcomer */
function pitch(newcomer) {
  return h(
    "div",
    { class: newcomer ? "pitch" : "pitch brief" },
    h("h1", {}, "Race your friends at solitaire"),
    h("p", { class: "muted" }, "Same cards, same clock, no sign-up."),
    fan(),
  );
}

/**
 * @param {ReturnType<typeof gameOptions>} options
 * @param {AbortSignal} signal
 */
function starts(options, signal) {
  const games = Object.entries(GAMES).map(
    ([name, { title }]) => /** @type {[keyof GAMES, string]} */ ([name, title]),
  );
  const rules = action([icon("help"), "How to play"], () => showRules(preferredMode()), {
    class: "button quiet rules-link",
  });
  const nameRules = () =>
    rules.setAttribute("aria-label", `How to play ${aboutMode(preferredMode()).title}`);
  onPreferences(nameRules, signal);
  nameRules();
  const invite = () => options.seatsAreValid() && raceFriends(options.race());
  return h(
    "div",
    { class: "stack tight" },
    segmented("Game", games, preferences.game, (game) => prefer({ game })),
    start("people", "Race a friend", "Send a link, and play live", invite, "primary"),
    h(
      "div",
      { class: "alone" },
      start("bot", "Race a bot", "No waiting", () => raceBot(options.race())),
      start("person", "Play solo", "No clock", () => playSolo(options.solo())),
    ),
    h("div", { class: "small-print" }, options.element, rules),
  );
}

/**
 * @param {IconName} picture
 * @param {string} label
 * @param {string} detail
 * @param {() => unknown} task
 */
function start(picture, label, detail, task, kind = "") {
  const words = [h("strong", {}, label), h("small", { "aria-hidden": true }, detail)];
  return action([icon(picture), ...words], task, {
    class: `button start ${kind}`,
    "aria-description": detail,
  });
}

function fan() {
  const card = (/** @type {string} */ face, /** @type {number} */ index) =>
    h(
      "div",
      { class: "card", "data-suit": face[1], style: { "--turn": String(index - 2) } },
      faceOf(face, true),
    );
  return h("div", { class: "fan", "aria-hidden": true }, ["TD", "JC", "QH", "KS", "AH"].map(card));
}
