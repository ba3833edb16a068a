/** Home: pick a game, and one tap starts it. */

import { faceOf } from "../../board/faces.js";
import { followNews } from "../../challenge/news.js";
import { challengeFriends } from "../../challenge/starting.js";
import { aboutMode, GAMES } from "../../games/index.js";
import { showRules } from "../../race/rules.js";
import { playSolo, raceBot, raceFriends } from "../../race/starting.js";
import { onPreferences, prefer, preferences, preferredMode } from "../../shell/preferences.js";
import { action, segmented } from "../../ui/controls.js";
import { h, loadStyles, write } from "../../ui/dom.js";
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
  const newsFirst = await new Promise((resolve) => {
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
  const [rulesLink, quick] = [
    h("span"),
    tile("/quick", "bolt", "Quick match", "A rated race against whoever is here"),
  ];
  const describeGame = () => {
    write(rulesLink, `How to play ${aboutMode(preferredMode()).title}`);
    quick.href = `/quick?mode=${preferredMode()}`;
  };
  onPreferences(describeGame, signal);
  describeGame();
  root.append(
    h(
      "div",
      { class: "page home" },
      newsFirst && news.element,
      h(
        "section",
        { class: "panel felt hero" },
        h(
          "div",
          { class: "pitch" },
          h("h1", {}, "Race your friends at solitaire"),
          h(
            "p",
            { class: "muted" },
            "Same cards, same clock, no sign-up. Send a link and see who plays them best.",
          ),
          fan(),
        ),
        h(
          "div",
          { class: "stack tight" },
          segmented(
            "Game",
            Object.entries(GAMES).map(([name, { title }]) => [
              /** @type {keyof GAMES} */ (name),
              title,
            ]),
            preferences.game,
            (game) => prefer({ game }),
          ),
          h(
            "div",
            { class: "starts" },
            start(
              "people",
              "Race a friend",
              "Live, by a link",
              () => options.seatsAreValid() && raceFriends(options.race()),
              "primary",
            ),
            start("swords", "Challenge a friend", "They play later", () =>
              challengeFriends(options.challenge()),
            ),
            start("bot", "Race a bot", "No waiting", () => raceBot(options.race())),
            start("person", "Play solo", "No clock, free undo", () => playSolo(options.solo())),
            today.element,
          ),
          options.element,
          action([icon("help"), rulesLink], () => showRules(preferredMode()), {
            class: "button quiet small",
          }),
        ),
      ),
      carryOn(signal),
      !newsFirst && news.element,
      arena,
      h(
        "nav",
        { class: "tiles", "aria-label": "More ways to play" },
        quick,
        tile("/live", "eye", "Live races", "Watch the boards side by side"),
        tile("/leaderboards", "chart", "Leaderboards", "Ratings, best games and today's deal"),
        tile("/tournaments", "trophy", "Tournaments", "Cups, leagues and arenas"),
      ),
      codeForm(),
    ),
  );
  const token = secrets.get("token");
  if (token) import("./identity.js").then(({ offerIdentity }) => offerIdentity(token));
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

/**
 * @param {string} href
 * @param {IconName} picture
 * @param {string} label
 * @param {string} detail
 */
function tile(href, picture, label, detail) {
  return h(
    "a",
    { class: "panel tile", href },
    icon(picture),
    h("strong", {}, label),
    h("small", {}, detail),
  );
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
