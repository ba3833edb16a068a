/** A view for the wall: the QR code, then the standings, then the podium. It never shows a card. */

/** @import { Followed } from "./followed.js" */
import { fillScreen, setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { every, fill, h, write } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { playerName } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { publicUrl, qrCode } from "../../ui/share.js";
import { bracket } from "./bracket.js";
import { followTournament } from "./followed.js";
import { podium, standingsTable } from "./standings.js";
import { seatRows } from "./tables.js";
import { admits, kindOf, progress } from "./words.js";

const ROWS = 10;
const NAMES = 24;
const TABLES = 8;
const BRACKET_ROUNDS = 3;
/** Milliseconds for which each page of a long list is shown. */
const TURN = 8000;

/** @type {import("../../shell/router.js").Page} */
export function showProjector(visit) {
  followTournament(visit, (followed) => {
    const { code, tournament } = followed;
    const status = h("p", { class: "wall-status number" });
    const [corner, left, right] = [h("div", { class: "wall-corner" }), h("section"), h("section")];
    const draw = bracket(followed, null);
    const title = h("h1", {}, h("a", { href: `/t/${code}` }, h("bdi", {}, tournament.name)));
    const heading = h("div", {}, h("p", { class: "eyebrow" }, kindOf(tournament)), title);
    const header = h("header", {}, heading, status, corner);
    fill(visit.root, h("div", { class: "felt wall" }, header, left, right));
    fillScreen(true);
    setTitle(tournament.name);

    let [stage, since] = ["", 0];
    function show() {
      const t = followed.tournament;
      if (stage !== `${t.phase} ${t.round}`) since = server.now();
      stage = `${t.phase} ${t.round}`;
      const turn = Math.floor((server.now() - since) / TURN);
      const drawn =
        t.format === "knockout" && t.phase === "running" && t.rounds - t.round < BRACKET_ROUNDS;
      const late = t.phase === "running" && admits(t);
      write(status, progress(t, server.now()));
      redraw(corner, late, () => late && qrCode(`/t/${code}`));
      if (t.phase === "lobby") {
        redraw(left, t.phase, () => invitation(code));
        redraw(right, t.version, () => arrivals(followed));
        return;
      }
      const standings = page(t.standings, ROWS, turn);
      redraw(
        left,
        [t.version, standings[0]],
        () => !drawn && standingsTable(t, standings, { link: false }),
      );
      if (t.phase !== "running") {
        redraw(right, t.version, () => t.phase === "over" && podium(t));
      } else if (drawn) {
        redraw(right, "bracket", () => draw.element);
        draw.show(Math.max(1, t.rounds - BRACKET_ROUNDS + 1));
      } else {
        const tables = page(
          followed.tables(t.round).filter(({ race }) => race),
          TABLES,
          turn,
        );
        const cards = () =>
          tables.map((table) =>
            h("ul", { class: "cup-table cup-seats" }, seatRows(followed, table).slice(0, ROWS)),
          );
        redraw(right, [t.version, tables], () =>
          h("div", { class: `wall-tables ${t.format}` }, cards()),
        );
      }
    }

    every(250, show, visit.signal);
    return show;
  });
}

/**
 * The leaders are on every other page, since they are who the room wants to see.
 * @template T
 * @param {T[]} rows
 * @param {number} size
 * @param {number} turn
 */
function page(rows, size, turn) {
  const others = Math.ceil(rows.length / size) - 1;
  const number = others > 0 && turn % 2 ? 1 + (Math.floor(turn / 2) % others) : 0;
  const first = Math.max(0, Math.min(number * size, rows.length - size));
  return rows.slice(first, first + size);
}

/** @param {string} code */
function invitation(code) {
  const address = publicUrl(`/t/${code}`).replace(/^https?:\/\//, "");
  return h("div", { class: "wall-invitation" }, qrCode(`/t/${code}`), h("p", {}, address));
}

/** @param {Followed} followed */
function arrivals({ tournament: { standings } }) {
  const newest = standings.slice(-NAMES).reverse();
  return h(
    "div",
    { class: "wall-arrivals" },
    h("h2", {}, standings.length ? plural(standings.length, "player") : "Scan to enter"),
    h(
      "ul",
      {},
      newest.map(({ player }) => h("li", {}, playerName(player, { link: false }))),
    ),
  );
}
