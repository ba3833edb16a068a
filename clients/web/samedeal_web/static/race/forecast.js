/** The forecast as a bar: each player's share of it is their chance of first place. */

/** @import { Outlook } from "messages" */
/** @import { KnownField } from "./field.js" */
import { fill, h, loadStyles } from "../ui/dom.js";
import { formatScore } from "../ui/format.js";
import { seatColour } from "../ui/players.js";
import { redraw } from "../ui/redraw.js";

loadStyles("./forecast.css", import.meta.url);

const NAMED = 4;
/** Halves go to the even number, so that two players' chances add up to 100. */
const PERCENT = new Intl.NumberFormat("en", { style: "percent", roundingMode: "halfEven" });

/**
 * Call `show(feed.forecast?.players)` after each change. It scales with its font size.
 * @param {Pick<KnownField, "mode" | "known" | "size">} field
 */
export function forecastBar(field) {
  const bar = h("div", { class: "forecast-bar", "aria-hidden": true });
  const legend = h("ul", { class: "forecast-legend", "aria-label": "Forecast" });
  /** @type {Map<string, HTMLElement>} A part is kept, so that its width can glide. */
  const parts = new Map();

  /** @param {Outlook[] | undefined} outlooks Undefined until there is a forecast. */
  function show(outlooks) {
    const rows = favourites(outlooks ?? [], field.known);
    const rest = Math.max(0, 1 - rows.reduce((sum, { first }) => sum + first, 0));
    const shares = [...rows, { id: "", first: rest, seat: -1 }].map(({ id, first, seat }) => {
      const style = { "--colour": id ? seatColour(seat) : "var(--line)" };
      const part = parts.get(id) ?? h("span", { style });
      part.style.setProperty("flex-grow", String(first));
      parts.set(id, part);
      return part;
    });
    if (shares.some((part, index) => bar.children[index] !== part)) fill(bar, shares);
    const raced = field.size > 1;
    bar.hidden = !raced;
    redraw(legend, [rows, !outlooks], () => {
      if (!outlooks) return h("li", { class: "muted" }, "Working out the forecast…");
      const items = rows.map(({ name, seat, first, score }) =>
        h(
          "li",
          { style: { "--colour": seatColour(seat) } },
          h("bdi", {}, name),
          raced && h("strong", { class: "number" }, percent(first)),
          h("span", { class: "number muted" }, `heading for ${expected(field.mode, score)}`),
        ),
      );
      if (field.size <= rows.length) return items;
      const others = h("strong", { class: "number" }, percent(rest));
      return [...items, h("li", {}, h("bdi", {}, "The others"), others)];
    });
  }

  show(undefined);
  return { element: h("div", { class: "forecast" }, bar, legend), show };
}

/**
 * The bar with its heading, for beside the boards.
 * @param {Parameters<typeof forecastBar>[0]} field
 */
export function forecastPanel(field) {
  const { element, show } = forecastBar(field);
  const heading = h("h2", {}, field.size > 1 ? "Chance of first place" : "Forecast");
  return {
    element: h("section", { class: "panel stack tight forecast-panel" }, heading, element),
    show,
  };
}

/**
 * Add a forecast to the lines that a graph draws of it.
 * @param {Map<string, import("./feed.js").Curve>} curves
 * @param {import("messages").Outlooks} forecast
 */
export function addExpected(curves, { time, players }) {
  for (const { id, score } of players) {
    // A caster's race goes back when its delay is made longer.
    const earlier = curves.get(id)?.filter(([then]) => then < time) ?? [];
    curves.set(id, [...earlier, [time, score]]);
  }
}

/**
 * Those likeliest to win, in the order of their seats.
 * @param {Outlook[]} outlooks
 * @param {KnownField["known"]} known
 */
function favourites(outlooks, known) {
  return outlooks
    .flatMap((outlook) => {
      const player = known.get(outlook.id);
      return player ? [{ ...outlook, name: player.name, seat: player.seat }] : [];
    })
    .sort((a, b) => b.first - a.first || b.score - a.score)
    .slice(0, NAMED)
    .sort((a, b) => a.seat - b.seat);
}

/** @param {number} chance */
export function percent(chance) {
  return PERCENT.format(chance);
}

/**
 * @param {KnownField["mode"]} mode
 * @param {number} score
 */
function expected(mode, score) {
  return formatScore(mode, Math.round(score) || 0);
}
