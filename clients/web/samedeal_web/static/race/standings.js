/** Everyone's place and score as a table, live or final. */

/** @import { RatingChange } from "messages" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Field, Standing } from "./field.js" */
import { server } from "../shell/server.js";
import { h } from "../ui/dom.js";
import { formatScore } from "../ui/format.js";
import { Pager } from "../ui/pager.js";
import { playerName, seatColour } from "../ui/players.js";
import { redraw } from "../ui/redraw.js";
import { statusBadge, timeTaken } from "./labels.js";

/** @typedef {{ links?: boolean, mark?: (standing: Standing) => Child }} Look */

const PAGE = 10;

/**
 * The standings, with pages and a search if the field is large. It sets the feed's window.
 * @param {Field} feed
 * @param {string} label
 * @param {Look & { leaders?: number, picks?: () => string[] }} [options] `leaders` are fetched for
 *   the rest of the page, and `picks` are listed on every page.
 */
export function standingsList(feed, label, { leaders = 0, picks = () => [], ...look } = {}) {
  const ask = () => feed.look({ ...pager.window, leaders }, picks());
  const pager = new Pager(PAGE, ask);
  const holder = h("div", {
    class: "scroller whole-names",
    tabindex: 0,
    role: "group",
    "aria-label": label,
  });
  function show() {
    const kept = (/** @type {Standing} */ { id }) => picks().includes(id);
    const rows = pager.rows(feed.standings, feed.excerpt, { own: (row) => row === feed.me, kept });
    const seen = rows.map((row) => [{ ...row, seq: 0, ready: 0 }, kept(row)]);
    pager.show(feed.excerpt);
    holder.classList.toggle("paged", Boolean(feed.excerpt));
    redraw(
      holder,
      [feed.over, feed.size > 1, seen],
      () => rows.length > 0 && table(feed, rows, look),
    );
  }
  ask();
  return { element: h("div", { class: "stack tight" }, pager.element, holder), show, ask };
}

/**
 * @param {Field} feed
 * @param {Standing[]} rows
 * @param {Look} look
 */
function table({ mode, over, size }, rows, { links = true, mark = swatch }) {
  // First of one is no place at all.
  const placed = size > 1;
  const head = (/** @type {string} */ words, kind = "number") =>
    h("th", { class: kind, scope: "col" }, words);
  const line = (/** @type {Standing} */ player) =>
    h(
      "tr",
      { class: player.id === server.me.id ? "mine" : null },
      placed && h("td", { class: "number" }, player.place || "–"),
      h(
        "td",
        { class: "wide" },
        h(
          "div",
          { class: "who" },
          mark(player),
          playerName(player, { link: links }),
          (!over || player.status === "won") && statusBadge(player),
          player.assisted && h("span", { class: "badge" }, "assisted"),
          player.unlisted === "struck" && h("span", { class: "badge" }, "not counted"),
          player.rating && ratingChange(player.rating),
        ),
      ),
      h("td", { class: "number" }, h("strong", {}, formatScore(mode, player.score))),
      over && h("td", { class: "number muted" }, timeTaken(player) || "–"),
    );
  return h(
    "table",
    { class: "table standings" },
    h(
      "thead",
      {},
      h("tr", {}, placed && head("#"), head("Player", "wide"), head("Score"), over && head("Time")),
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
