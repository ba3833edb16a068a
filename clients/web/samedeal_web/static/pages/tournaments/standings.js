/** The standings, and the podium. */

/** @import { Standing, Tournament } from "messages" */
import { server } from "../../shell/server.js";
import { h } from "../../ui/dom.js";
import { ordinal, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { avatar, playerName } from "../../ui/players.js";
import { formMarks, streakBadge } from "./arena.js";
import { aboutFormat, aboutTiebreak, formatPoints, formatTiebreak, shapeOf } from "./words.js";

const ON_A_STEP = 4;

/**
 * @param {Tournament} tournament
 * @param {Standing[]} rows
 * @param {{ link?: boolean, menu?: (row: Standing) => Node | false }} [options]
 */
export function standingsTable(tournament, rows, { link = true, menu } = {}) {
  const { tiebreaks, format, round } = tournament;
  const heading = (/** @type {Node | string} */ words) => h("th", { class: "number" }, words);
  const head = h(
    "tr",
    {},
    heading("#"),
    h("th", {}, "Player"),
    round > 0 && heading(aboutFormat(format).points),
    round > 0 &&
      tiebreaks.map((name) =>
        heading(h("abbr", { title: aboutTiebreak(name).about }, aboutTiebreak(name).title)),
      ),
    menu && h("th", {}, h("span", { class: "sr-only" }, "Manage")),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      { class: `${row.status}${link && row.player.id === server.me.id ? " mine" : ""}` },
      h("td", { class: "number muted" }, row.unplayed ? "–" : round ? row.rank : row.seeding),
      nameCell(row, link),
      round > 0 &&
        h(
          "td",
          { class: "number cup-points" },
          tournament.phase === "running" && streakBadge(row),
          formatPoints(tournament, row.points),
        ),
      round > 0 &&
        tiebreaks.map((name, index) =>
          h("td", { class: "number muted" }, formatTiebreak(name, row.tiebreaks[index])),
        ),
      menu && h("td", { class: "cup-menu" }, menu(row)),
    ),
  );
  return h("table", { class: "table cup-standings" }, h("thead", {}, head), h("tbody", {}, body));
}

/**
 * @param {Standing} row
 * @param {boolean} link
 */
export function nameCell(row, link) {
  return h(
    "th",
    { class: "wide", scope: "row" },
    playerName(row.player, { link }),
    remarks(row) !== "" && h("small", {}, remarks(row)),
    formMarks(row),
  );
}

/** @param {Standing} row */
function remarks({ status, unplayed, missed, scores }) {
  // A league's table shows each missed round.
  const absence = unplayed
    ? "did not play"
    : !scores && missed && `missed ${plural(missed, "round")}`;
  return [status !== "active" && status, absence].filter(Boolean).join(" · ");
}

/** @param {Tournament} tournament */
export function tiebreakNote({ tiebreaks, format, drop }) {
  const abouts = tiebreaks.map((name) => aboutTiebreak(name).about).join("; then by ");
  const notes = [
    format === "arena" && "A win is 2 points and a draw 1, and double after two wins in a row.",
    drop && "Rounds that are struck out do not count.",
    abouts && `Ties go by ${abouts}.`,
  ].filter(Boolean);
  return notes.length > 0 && h("p", { class: "muted small" }, notes.join(" "));
}

/**
 * Players who share a rank share its step.
 * @param {Tournament} tournament
 */
export function podium(tournament) {
  const placed = tournament.standings.filter(({ status }) => status !== "removed");
  const steps = [1, 2, 3].map((rank) => {
    const rows = placed.filter((row) => row.rank === rank);
    const count = tournament.podium?.[rank - 1] ?? rows.length;
    const people = rows
      .slice(0, ON_A_STEP)
      .map(({ player }) =>
        h(
          "p",
          { style: { "--letters": String(longestWord(player.name)) } },
          count === 1 && avatar(player),
          playerName(player, { link: false }),
        ),
      );
    return (
      rows.length > 0 &&
      h(
        "li",
        { class: `place-${rank}` },
        people,
        count > ON_A_STEP && h("p", {}, `and ${count - ON_A_STEP} more`),
        h(
          "div",
          {},
          rank === 1 && icon("trophy"),
          h("strong", {}, ordinal(rank)),
          shapeOf(tournament) !== "bracket" &&
            h("span", {}, formatPoints(tournament, rows[0].points)),
        ),
      )
    );
  });
  const vacant = steps.some(Boolean) ? "No champion: nobody won the final." : "Nobody is placed.";
  return [
    steps.some(Boolean) && h("ol", { class: "cup-podium", "aria-label": "Podium" }, steps),
    !steps[0] && h("p", { class: "cup-vacant" }, vacant),
  ];
}

/** @param {string} name */
function longestWord(name) {
  return Math.max(...name.split(" ").map((word) => [...word].length));
}
