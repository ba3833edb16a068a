/** A view for the wall: the QR code, then the standings, then the podium. It never shows a card. */

/** @import { Excerpt, Tournament } from "messages" */
/** @import { Followed } from "./followed.js" */
import { fillScreen, navigate, setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { localTime } from "../../ui/dates.js";
import { every, fill, h, write } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { pageOf } from "../../ui/pager.js";
import { playerName } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { loopbackWarning, publicUrl, qrCode } from "../../ui/share.js";
import { bracket, SECTION } from "./bracket.js";
import { followTournament } from "./followed.js";
import { leagueTable } from "./league-table.js";
import { kindOf, progress } from "./progress.js";
import { podium, standingsTable } from "./standings.js";
import { seatRows } from "./tables.js";
import { admits, fieldSize, shapeOf } from "./words.js";

const ROWS = 10;
const NAMES = 24;
const TABLES = 8;
const BRACKET_ROUNDS = 3;
const LEAGUE_ROUNDS = 3;
/** Milliseconds for which each page of a long list is shown. */
const TURN = 8000;
/** Milliseconds for which a podium stays up once there is a tournament to follow it. */
const LAST_LOOK = 60_000;
const NEWEST = pageOf(NAMES, 2 ** 31);

/** @type {import("../../shell/router.js").Page} */
export function showProjector(visit) {
  followTournament(visit, { window: NEWEST, tables_window: pageOf(TABLES) }, (followed) => {
    const { code, tournament } = followed;
    const status = h("p", { class: "wall-status number" });
    const [corner, left, right] = [h("div", { class: "wall-corner" }), h("section"), h("section")];
    const draw = bracket(followed, null);
    const name = h("bdi");
    const title = h("h1", {}, h("a", { href: `/t/${code}` }, name));
    const heading = h("div", {}, h("p", { class: "eyebrow" }, kindOf(tournament)), title);
    const header = h("header", {}, heading, status, corner);
    fill(visit.root, h("div", { class: "felt wall" }, header, left, right));
    fillScreen(true);

    let [stage, since] = ["", 0];
    // Whoever opens an old tournament's wall has come for its podium, so only a new sequel leads on.
    let leavesAt = tournament.next ? Infinity : 0;
    function show() {
      const t = followed.tournament;
      if (t.next) leavesAt ||= server.now() + LAST_LOOK;
      if (t.next && server.now() >= leavesAt)
        return navigate(`/t/${t.next}/projector`, { replace: true });
      if (stage !== `${t.phase} ${t.round}`) since = server.now();
      stage = `${t.phase} ${t.round}`;
      const turn = Math.floor((server.now() - since) / TURN);
      const shape = shapeOf(t);
      const drawn =
        shape === "bracket" && t.phase === "running" && t.rounds - t.round < BRACKET_ROUNDS;
      const late = t.phase === "running" && admits(t);
      setTitle(t.name);
      write(name, t.name);
      write(status, progress(t, server.now(), { deadline: false }));
      // The corner has no room for a warning, and a code that no phone can open is of no use.
      redraw(corner, late, () => late && !loopbackWarning() && qrCode(`/t/${code}`));
      if (t.phase === "lobby") {
        redraw(left, t.phase, () => invitation(code));
        redraw(right, t.version, () => arrivals(followed));
        return;
      }
      const first = firstRow(fieldSize(t), ROWS, turn);
      const standings = page(t.standings, t.excerpt, first, ROWS);
      const round = followed.present?.round === t.round ? followed.present : undefined;
      // A large bracket can begin with hundreds of byes, which are counted instead of listed.
      const byes = shape !== "bracket" || !t.excerpt;
      const raced = round?.tables.filter(({ race, seats }) => (byes ? seats.length : race)) ?? [];
      const [league, arena] = [t.format === "league", t.format === "arena"];
      // An arena's first page is its newest tables.
      const table = arena ? 0 : firstRow(round?.excerpt?.matches ?? raced.length, TABLES, turn);
      const pairs = drawn ? pageOf(SECTION) : { ...pageOf(TABLES, table), byes };
      followed.look({
        window: pageOf(ROWS, first),
        tables_window: shape === "field" ? pageOf(league ? 0 : ROWS) : pairs,
      });
      redraw(left, [drawn, standings, t.phase, t.open], () =>
        league && t.round
          ? leagueTable(t, standings, { link: false, latest: LEAGUE_ROUNDS })
          : !drawn && standingsTable(t, standings, { link: false }),
      );
      if (t.phase !== "running") {
        redraw(right, t.version, () => t.phase === "over" && podium(t));
      } else if (league) {
        redraw(right, [t.version, t.standings], () => roundInPlay(t));
      } else if (arena && raced.length === 0) {
        redraw(right, "invitation", () => invitation(code));
      } else if (drawn) {
        redraw(right, "bracket", () => draw.element);
        draw.show(Math.max(1, t.rounds - BRACKET_ROUNDS + 1));
      } else {
        const tables = page(round?.excerpt ? round.tables : raced, round?.excerpt, table, TABLES);
        const cards = () =>
          tables.map((table) =>
            h("ul", { class: "cup-table cup-seats" }, seatRows(followed, table).slice(0, ROWS)),
          );
        const unraced = !byes && round?.excerpt ? round.excerpt.total - round.excerpt.matches : 0;
        const resting = t.round === 1 ? unraced : 0;
        redraw(right, [t.version, tables], () => [
          h("div", { class: `wall-tables ${shape === "field" ? "series" : ""}` }, cards()),
          resting > 0 &&
            h("p", { class: "wall-byes" }, `${plural(resting, "bye")} for the top of the draw`),
        ]);
      }
    }

    const showWhole = () => {
      show();
      shrinkLongNames(visit.root);
    };
    every(250, showWhole, visit.signal);
    return showWhole;
  });
}

/**
 * Nobody can scroll a wall, so a name that is cut gets two small lines in the height of one.
 * @param {HTMLElement} wall
 */
function shrinkLongNames(wall) {
  const names = [...wall.querySelectorAll(".name:not(.long)")];
  const cut = names.filter((name) => name.scrollWidth > name.clientWidth);
  for (const name of cut) name.classList.add("long");
}

/**
 * The leaders are on every other page, since they are who the room wants to see.
 * @param {number} total
 * @param {number} size
 * @param {number} turn
 */
function firstRow(total, size, turn) {
  const others = Math.ceil(total / size) - 1;
  const number = others > 0 && turn % 2 ? 1 + (Math.floor(turn / 2) % others) : 0;
  return Math.max(0, Math.min(number * size, total - size));
}

/**
 * The page that the server has cut from a large field, or the same cut from a small one.
 * @template T
 * @param {T[]} rows
 * @param {Excerpt | null | undefined} excerpt
 * @param {number} first
 * @param {number} size
 */
function page(rows, excerpt, first, size) {
  if (!excerpt) return rows.slice(first, first + size);
  return excerpt.page.slice(0, size).map((index) => rows[index]);
}

/** @param {string} code */
function invitation(code) {
  const address = publicUrl(`/t/${code}`).replace(/^https?:\/\//, "");
  return h(
    "div",
    { class: "wall-invitation" },
    qrCode(`/t/${code}`),
    h("p", {}, address),
    loopbackWarning(),
  );
}

/**
 * Of a large field it names only those who are in the standings beside it.
 * @param {Tournament} league
 */
function roundInPlay({ open, closes_at, round, to_play, standings }) {
  const due = standings.filter((row) => row.to_play);
  const others = (to_play ?? 0) - due.length;
  const news = to_play ? `${to_play} still to play` : "Nobody is left to play";
  return h(
    "div",
    { class: "wall-round" },
    open && h("p", {}, `Closes ${localTime(closes_at ?? 0)}`),
    h(
      "div",
      { class: "wall-arrivals" },
      h("h2", {}, open ? news : `Round ${round} has closed`),
      h(
        "ul",
        {},
        due.map(({ player }) => h("li", {}, playerName(player, { link: false }))),
        due.length > 0 && others > 0 && h("li", {}, `and ${others} more`),
      ),
    ),
  );
}

/** @param {Followed} followed */
function arrivals({ tournament }) {
  const newest = page(tournament.standings, tournament.excerpt, 0, NAMES).reverse();
  const size = fieldSize(tournament);
  return h(
    "div",
    { class: "wall-arrivals" },
    h("h2", {}, size ? plural(size, "player") : "Scan to enter"),
    h(
      "ul",
      {},
      newest.map(({ player }) => h("li", {}, playerName(player, { link: false }))),
    ),
  );
}
