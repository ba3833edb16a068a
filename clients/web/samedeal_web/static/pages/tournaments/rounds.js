/** A round's tables, and a knockout's bracket, which turn their pages together. */

/** @import { TableSeat, TournamentRound, TournamentTable } from "messages" */
/** @import { Followed } from "./followed.js" */
import { server } from "../../shell/server.js";
import { dropdown } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { Pager, turner } from "../../ui/pager.js";
import { redraw } from "../../ui/redraw.js";
import { attemptList } from "./attempts.js";
import { bracket, DEPTH, SECTION } from "./bracket.js";
import { roundName } from "./progress.js";
import { tableCards } from "./tables.js";
import { shapeOf } from "./words.js";

const isMine = (/** @type {TableSeat} */ { id }) => id === server.me.id;
const seatsMe = (/** @type {TournamentTable} */ { seats }) => seats.some(isMine);

/**
 * Shows the present round, unless the reader has picked an earlier one.
 * @param {Followed} followed
 * @param {string} casterKey
 */
export function roundsPanels(followed, casterKey) {
  const { format } = followed.tournament;
  const picker = h("div", { class: "cup-picker" });
  const cards = format === "league" ? attemptList(followed) : tableCards(followed, casterKey);
  const pager = new Pager(SECTION, show);
  const head = h(
    "div",
    { class: "row spread" },
    h("h2", {}, format === "league" ? "Attempts" : "Tables"),
    picker,
  );
  const tables = h("section", { class: "panel stack" }, head, pager.element, cards.element);
  const [draw, part] = [bracket(followed, casterKey), h("div", { class: "row spread turners" })];
  const drawPanel = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Bracket"),
    part,
    draw.element,
  );
  /** @type {number | null} */
  let picked = null;
  /** The last round whose page has been opened at its beginning. */
  let opened = 0;
  let fetchedAt = "";

  function show() {
    const { tournament, present } = followed;
    const knockout = shapeOf(tournament) === "bracket";
    tables.hidden =
      tournament.round === 0 ||
      (format === "arena" && !present?.tables.length && !present?.excerpt?.total);
    drawPanel.hidden = tables.hidden || !knockout;
    if (tables.hidden) return;
    if (!picked && present?.round === tournament.round && opened !== present.round) {
      opened = present.round;
      // A bracket opens at the reader's own section.
      const own = knockout && !pager.search ? (present.tables.find(seatsMe)?.table ?? 1) - 1 : 0;
      pager.offset = own - (own % SECTION);
    }
    redraw(picker, tournament.round, format === "arena" ? latestOrAll : choice);
    if (picked && format === "arena") keepEarlierFresh();
    if (!picked) followed.look({ tables_window: pager.window });
    const number = picked ?? tournament.round;
    const round = followed.round(number, pager.window, format === "arena" && !!picked);
    if (round) cards.show(round, inView(round));
    if (knockout) showBracket(number);
  }

  /** A large arena's tables change too often to be fetched each time. */
  function keepEarlierFresh() {
    const { tournament, present } = followed;
    const tables = tournament.excerpt
      ? []
      : present?.tables.map((each) => [each.table, each.decided]);
    const news = JSON.stringify([tournament.phase, tables]);
    if (news !== fetchedAt) followed.expire();
    fetchedAt = news;
  }

  function latestOrAll() {
    /** @type {[number | null, string][]} */
    const options = [
      [null, "Everyone’s latest"],
      [1, "Earlier ones too"],
    ];
    return dropdown("Show", options, picked, (chosen) => {
      picked = chosen;
      fetchedAt = "";
      pager.turn(0);
    });
  }

  function choice() {
    const { tournament } = followed;
    /** @type {[number, string][]} */
    const options = Array.from({ length: tournament.round }, (_, n) => [
      n + 1,
      roundName(tournament, n + 1),
    ]);
    return dropdown("Round", options, picked ?? tournament.round, (round) => {
      picked = round === tournament.round ? null : round;
      opened = 0;
      pager.turn(0);
    });
  }

  /**
   * The pages are of tables, or if everyone sits at one table, of its seats.
   * @param {TournamentRound} round
   */
  function inView({ tables, excerpt }) {
    const [only] = tables;
    pager.show(excerpt ?? only?.excerpt);
    if (!only?.excerpt) return pager.rows(tables, excerpt, { kept: seatsMe });
    return [{ ...only, seats: pager.rows(only.seats, only.excerpt, { kept: isMine }) }];
  }

  /** @param {number} number The round whose tables are shown. */
  function showBracket(number) {
    const { rounds } = followed.tournament;
    const first = Math.max(1, Math.min(number, rounds - DEPTH + 1));
    const round = followed.round(number, pager.window);
    const within = (round?.tables[round.excerpt?.page[0] ?? -1]?.table ?? pager.offset + 1) - 1;
    const sections = 2 ** (rounds - first) / SECTION;
    const section = Math.floor(within / SECTION) + 1;
    const to = (/** @type {number} */ other) =>
      other >= 1 && other <= sections && (() => pager.turn((other - 1) * SECTION, ""));
    redraw(
      part,
      [section, sections],
      () =>
        sections > 1 && [
          turner("Previous section", icon("back"), to(section - 1)),
          h("span", { class: "muted number" }, `Section ${section} of ${sections}`),
          turner("Next section", icon("next"), to(section + 1)),
        ],
    );
    draw.show(first, within);
  }

  return { tables, bracket: drawPanel, show };
}
