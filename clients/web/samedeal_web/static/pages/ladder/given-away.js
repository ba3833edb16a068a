/** What a player's mistakes cost them in a game, over time. */

/** @import { CoachedGame, Profile } from "messages" */
import { aboutMode } from "../../games/index.js";
import { server } from "../../shell/server.js";
import { dayInWords, utcDay } from "../../ui/dates.js";
import { h, svg } from "../../ui/dom.js";
import { formatAverage, plural } from "../../ui/format.js";

/** Games in the running average; the fewest that the chart has room for; games coached on a visit. */
const [AVERAGED, PLACES, CAUGHT_UP] = [10, 10, 5];
const HEIGHT = 100;

/** @param {CoachedGame[]} games Of one mode, oldest first. */
export function givenAway(games) {
  if (!games.length) return null;
  const { mode } = games[0];
  const costs = games.map((game) => game.given_away);
  const notch = aboutMode(mode).dollars ? 20 : 2;
  const top = Math.ceil(Math.max(...costs, 1) / notch) * notch;
  const y = (/** @type {number} */ cost) => HEIGHT - (cost / top) * HEIGHT;
  const places = Math.max(games.length, PLACES);
  const averages = costs.map((_, index) => meanBefore(costs, index + 1));
  const inWords = (/** @type {number} */ cost) => formatAverage(mode, cost, "card");
  const day = (/** @type {CoachedGame} */ game) => dayInWords(utcDay(game.ended_at));
  const bars = games.map((game, index) => {
    // A game without a mistake keeps a sliver, so that it is seen to have been played.
    const height = Math.max(HEIGHT - y(game.given_away), 2);
    const words = `${day(game)}: ${plural(game.mistakes, "mistake")}, ${inWords(game.given_away)}`;
    const box = { x: index + 0.15, y: HEIGHT - height, width: 0.7, height };
    return svg("rect", box, svg("title", {}, words));
  });
  const recent = Math.min(games.length, AVERAGED);
  const summary = [
    `${inWords(meanBefore(costs, costs.length))} ${recent > 1 ? `a game over the last ${recent}` : "in the one game so far"}`,
    games.length >= 2 * AVERAGED &&
      `against ${inWords(meanBefore(costs, costs.length - AVERAGED))} in the ${AVERAGED} before`,
  ]
    .filter(Boolean)
    .join(", ");
  const plot = svg(
    "svg",
    {
      viewBox: `0 0 ${places} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": `Given away in each game, oldest first: ${costs.map((cost) => formatAverage(mode, cost)).join(", ")}`,
    },
    svg("path", { class: "grid", d: `M0 0H${places}M0 ${HEIGHT}H${places}` }),
    bars,
    svg("path", { d: `M${averages.map((cost, index) => `${index + 0.5} ${y(cost)}`).join("L")}` }),
  );
  const axis = (/** @type {string} */ name, /** @type {string[]} */ labels) =>
    h(
      "div",
      { class: `${name} number`, "aria-hidden": true },
      labels.map((label) => h("span", {}, label)),
    );
  return h(
    "figure",
    { class: "ladder-given" },
    h(
      "figcaption",
      {},
      h("strong", {}, "Given away in mistakes: "),
      `${summary}.`,
      recent > 1 && h("span", { class: "muted" }, " The line is the running average."),
    ),
    axis("costs", [formatAverage(mode, top), formatAverage(mode, 0)]),
    plot,
    axis("days", [...new Set([day(games[0]), day(games[games.length - 1])])]),
  );
}

/**
 * Have the coach go through the reader's newest games that it has not charted. The result of a
 * daily deal, for one, is seldom opened again once its seed is public.
 * @param {Profile} profile
 */
export async function catchUp({ races, coached = [] }) {
  const missing = races.filter(
    ({ race, opens_at, assisted }) =>
      !opens_at && !assisted && !coached.some((game) => game.race === race),
  );
  for (const { race } of missing.slice(0, CAUGHT_UP)) await server.ask({ type: "coach", race });
}

/**
 * @param {number[]} costs
 * @param {number} end
 */
function meanBefore(costs, end) {
  const some = costs.slice(Math.max(0, end - AVERAGED), end);
  return some.reduce((sum, cost) => sum + cost, 0) / some.length;
}
