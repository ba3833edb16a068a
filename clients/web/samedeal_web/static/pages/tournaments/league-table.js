/** A league's standings: its players by its rounds. */

/** @import { Standing, Tournament } from "messages" */
import { server } from "../../shell/server.js";
import { h } from "../../ui/dom.js";
import { formatScore, plural } from "../../ui/format.js";
import { nameCell } from "./standings.js";
import { formatTiebreak } from "./words.js";

const unseen = (/** @type {string} */ words) => h("span", { class: "sr-only" }, words);
const unspoken = (/** @type {string} */ text) => h("span", { "aria-hidden": true }, text);

/**
 * @param {Tournament} league
 * @param {Standing[]} rows
 * @param {{ link?: boolean, menu?: (row: Standing) => Node | false, latest?: number }} [options]
 *   With `latest` it has only so many rounds, and no tie-break.
 */
export function leagueTable(league, rows, { link = true, menu, latest } = {}) {
  const { mode, round } = league;
  const rounds = Array.from({ length: round }, (_, n) => n + 1).slice(-(latest ?? round));
  const heading = { class: "number", scope: "col" };
  const head = h(
    "tr",
    {},
    h("th", heading, "#"),
    h("th", { scope: "col" }, "Player"),
    h("th", heading, "Total"),
    rounds.map((n) =>
      h("th", { ...heading, "data-round": n }, unspoken(`R${n}`), unseen(`Round ${n}`)),
    ),
    !latest && h("th", heading, "Time"),
    menu && h("th", { scope: "col" }, unseen("Manage")),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { class: `${row.status}${link && row.player.id === server.me.id ? " mine" : ""}` },
      h("td", { class: "number muted" }, row.unplayed ? "–" : row.rank, movement(row)),
      nameCell(row, link),
      h("td", { class: "number cup-points" }, formatScore(mode, row.points)),
      rounds.map((n) => h("td", { class: "number" }, scoreIn(league, row, n))),
      !latest && h("td", { class: "number muted" }, formatTiebreak("time", row.tiebreaks[0])),
      menu && h("td", { class: "cup-menu" }, menu(row)),
    ),
  );
  const look = { class: "table cup-standings cup-league" };
  return h("table", look, h("thead", {}, head), h("tbody", {}, body));
}

/**
 * Let the box around a table be scrolled, by keys too, and bring the newest round into view.
 * @param {HTMLElement} box
 */
export function scrollToNewestRound(box) {
  Object.assign(box, { className: "cup-scroller", tabIndex: 0 });
  box.setAttribute("role", "group");
  box.setAttribute("aria-label", "Players by rounds");
  const newest = [...box.querySelectorAll("[data-round]")].at(-1);
  if (newest)
    box.scrollLeft += newest.getBoundingClientRect().right - box.getBoundingClientRect().right;
}

/** @param {Standing} row */
function movement({ climbed }) {
  if (!climbed) return null;
  const [look, arrow, way] = climbed > 0 ? ["good", "▲", "up"] : ["bad", "▼", "down"];
  const places = Math.abs(climbed);
  const told = [unspoken(`${arrow}${places}`), unseen(`, ${way} ${plural(places, "place")}`)];
  return h("span", { class: `cup-movement ${look}` }, told);
}

/**
 * @param {Tournament} league
 * @param {Standing} row
 * @param {number} round
 */
function scoreIn(league, { scores, dropped, status, to_play }, round) {
  const score = scores?.[round - 1] ?? null;
  if (score === null && league.open && round === league.round && status === "active")
    return h("span", { class: "cup-due muted" }, to_play ? "to play" : "playing");
  const shown =
    score === null ? [unspoken("–"), unseen("not played")] : [formatScore(league.mode, score)];
  // Few screen readers say that text is struck out.
  return dropped?.includes(round)
    ? [h("s", { class: "muted" }, shown), unseen(", dropped")]
    : shown;
}
