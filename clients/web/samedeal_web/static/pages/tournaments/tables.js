/** A round's tables, with live scores. */

/** @import { TableSeat, TournamentRound, TournamentTable } from "messages" */
/** @import { Followed } from "./followed.js" */
import { server } from "../../shell/server.js";
import { action } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { formatScore } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { playerName } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { askForRuling, canRule } from "./ruling.js";
import { fraction, shapeOf, shareOf } from "./words.js";

/**
 * A table's players, each with their score and what it earned.
 * @param {Followed} followed
 * @param {TournamentTable} table
 */
export function seatRows(followed, table) {
  const { mode } = followed.tournament;
  const shape = shapeOf(followed.tournament);
  const series = shape === "field";
  const counted = (/** @type {TableSeat} */ seat) => (series ? seat.points : null) ?? seat.score;
  const seats = series
    ? [...table.seats].sort((a, b) => (counted(b) ?? 0) - (counted(a) ?? 0))
    : table.seats;
  return seats.map((seat) => {
    const [score, won, lost] = [counted(seat), shareOf(seat, table.seats) === 1, seat.points === 0];
    const absent = table.decided && !seat.moved && (!series || score === seat.score);
    return h(
      "li",
      { class: series ? null : (won && "won") || (lost && "lost") || null },
      playerName(followed.player(seat.id), { link: false }),
      h(
        "span",
        { class: `number${seat.playing ? " playing" : ""}` },
        series &&
          score !== seat.score && [
            h("s", { class: "muted" }, formatScore(mode, seat.score ?? 0)),
            h("span", { class: "sr-only" }, " set to"),
            " ",
          ],
        score === null ? "bye" : absent ? "no move" : formatScore(mode, score),
      ),
      shape === "pairs" && seat.points !== null && h("b", {}, fraction(seat.points)),
      shape === "bracket" && won && [icon("check"), h("span", { class: "sr-only" }, "goes on")],
    );
  });
}

/**
 * Where to watch a table's race, or replay it.
 * @param {TournamentTable} table
 * @param {string} casterKey
 */
export function raceLink(table, casterKey) {
  const live = !table.decided && table.seats.some(({ playing }) => playing);
  if (!live) return { href: `/r/${table.race}/replay`, words: "Replay", live };
  const seated = table.seats.some(({ id, playing }) => id === server.me.id && playing);
  const secret = casterKey && !seated ? `#${new URLSearchParams({ key: casterKey })}` : "";
  return { href: `/r/${table.race}${secret}`, words: seated ? "Play" : "Watch", live };
}

/**
 * @param {Followed} followed
 * @param {string} casterKey
 */
export function tableCards(followed, casterKey) {
  const element = h("div", { class: "cup-tables" });
  /** @type {Map<number, HTMLElement[]>} */
  const cards = new Map();
  /** @type {Map<number, TournamentTable>} */
  const latest = new Map();
  let order = "";

  /**
   * @param {TournamentRound} round
   * @param {TournamentTable[]} listed
   */
  function show({ round }, listed) {
    const own = (/** @type {TournamentTable} */ table) =>
      Number(table.seats.some(({ id }) => id === server.me.id));
    const tables = listed.filter(({ seats }) => seats.length > 0);
    const shown = tables.sort((a, b) => own(b) - own(a)).map((table) => update(round, table));
    const numbers = tables.map(({ table }) => table).join();
    if (numbers === order) return;
    order = numbers;
    fill(element, shown);
    // An arena's tables never stop coming.
    for (const [number, [card]] of cards) {
      if (!shown.includes(card)) for (const kept of [cards, latest]) kept.delete(number);
    }
  }

  /**
   * @param {number} round
   * @param {TournamentTable} table
   */
  function update(round, table) {
    if (!cards.has(table.table)) {
      const parts = [h("header"), h("ul", { class: "cup-seats" }), h("footer", { class: "small" })];
      cards.set(table.table, [h("article", { class: "cup-table" }, parts), ...parts]);
    }
    latest.set(table.table, table);
    const [card, head, seats, foot] = cards.get(table.table) ?? [];
    const { note, drawn, race } = table;
    const link = raceLink(table, casterKey);
    const ruling = canRule(followed, round, table);
    const name = shapeOf(followed.tournament) === "field" ? "Everyone" : `Table ${table.table}`;
    const rule = () => askForRuling(followed, round, latest.get(table.table) ?? table);
    redraw(head, [round, race, link, ruling], () => [
      h("h3", { class: "eyebrow" }, name),
      link.live && h("span", { class: "badge live" }, "live"),
      ruling && action("Set result", rule, { class: "button quiet small" }),
      race && h("a", { class: "button small", href: link.href }, link.words),
    ]);
    const players = table.seats.map(({ id }) => followed.player(id));
    redraw(seats, [table, players], () => seatRows(followed, table));
    redraw(foot, [note, drawn], () => [
      drawn.map((code) =>
        h("p", {}, h("a", { href: `/r/${code}/replay` }, "An earlier race"), " was drawn."),
      ),
      note && h("p", { class: "note" }, "Set by the organiser: ", h("bdi", {}, note)),
    ]);
    return card;
  }

  return { element, show };
}
