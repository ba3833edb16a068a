/** Everyone's place and score as a table, live or final. */

/** @import { RatingChange } from "messages" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Feed, Standing } from "./feed.js" */
import { server } from "../shell/server.js";
import { h } from "../ui/dom.js";
import { formatClock, formatScore } from "../ui/format.js";
import { playerName, seatColour } from "../ui/players.js";
import { statusBadge } from "./labels.js";

/**
 * @param {Feed} feed
 * @param {{ links?: boolean, rows?: Standing[], mark?: (standing: Standing) => Child }} [options]
 */
export function standingsTable(
  { race, standings },
  { links = true, rows = standings, mark = swatch } = {},
) {
  const over = race.phase === "over";
  const head = (/** @type {string} */ words, kind = "number") =>
    h("th", { class: kind, scope: "col" }, words);
  const line = (/** @type {Standing} */ player) =>
    h(
      "tr",
      { class: player.id === server.me.id ? "mine" : null },
      h("td", { class: "number" }, player.place),
      h(
        "td",
        { class: "wide" },
        h(
          "div",
          { class: "who" },
          mark(player),
          playerName(player, { link: links }),
          (!over || player.status === "won") && statusBadge(player.status),
          player.assisted && h("span", { class: "badge" }, "assisted"),
          player.rating && ratingChange(player.rating),
        ),
      ),
      h("td", { class: "number" }, h("strong", {}, formatScore(race.mode, player.score))),
      over && h("td", { class: "number muted" }, player.time ? formatClock(player.time) : "–"),
    );
  return h(
    "table",
    { class: "table standings" },
    h(
      "thead",
      {},
      h("tr", {}, head("#"), head("Player", "wide"), head("Score"), over && head("Time")),
    ),
    h("tbody", {}, rows.map(line)),
  );
}

/** @param {{ seat: number }} player */
export function swatch({ seat }) {
  return h("span", { class: "swatch", style: { "--colour": seatColour(seat) } });
}

/**
 * @param {RatingChange} rating
 * @param {{ labelled?: boolean }} [options] Without its label it is named only for screen readers.
 */
export function ratingChange({ before, after, provisional }, { labelled = false } = {}) {
  const change = after - before;
  return h(
    "span",
    { class: labelled ? "rating number" : "rating number small" },
    h("span", { class: labelled ? null : "sr-only" }, "Rating "),
    `${after}${provisional ? "?" : ""} `,
    h(
      "strong",
      { class: change < 0 ? "bad" : "good" },
      `${change < 0 ? "−" : "+"}${Math.abs(change)}`,
    ),
  );
}
