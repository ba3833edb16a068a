/** The reader's tournaments, and the public ones. */

/** @import { Tournaments, TournamentSummary } from "messages" */
import { follow } from "../../shell/follow.js";
import { setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { localTime } from "../../ui/dates.js";
import { every, fill, h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { explain } from "../../ui/problem.js";
import { redraw } from "../../ui/redraw.js";
import { kindOf } from "./progress.js";
import { FORMATS } from "./words.js";

const REFRESH = 10_000;

/** @type {import("../../shell/router.js").Page} */
export function showList({ root, signal }) {
  setTitle("Tournaments");
  const lists = h("div", { class: "stack" });
  const create = h(
    "a",
    { class: "button primary", href: "/tournaments/new" },
    icon("plus"),
    "New tournament",
  );
  const heading = h("div", { class: "row spread" }, h("h1", {}, "Tournaments"), create);
  fill(root, h("div", { class: "page" }, heading, lists));

  const fetch = () => server.ask({ type: "tournaments" });
  server.on(
    "tournaments",
    (all) => redraw(lists, [all.mine, all.listed], () => shelves(all)),
    signal,
  );
  follow(fetch, signal, { failed: (error) => fill(root, explain(error)) });
  every(
    REFRESH,
    () => lists.hasChildNodes() && !document.hidden && fetch().catch(() => {}),
    signal,
  );
}

/** @param {Tournaments} lists */
function shelves({ mine, listed }) {
  const finished = listed.filter(({ phase }) => phase === "over");
  const open = listed.filter(({ phase }) => phase !== "over");
  if (mine.length + listed.length === 0) return invitation();
  return [shelf("Yours", mine), shelf("Open to everyone", open), shelf("Finished", finished)];
}

/**
 * @param {string} title
 * @param {TournamentSummary[]} rows
 */
function shelf(title, rows) {
  const cards = h("div", { class: "cup-cards" }, rows.map(card));
  return rows.length > 0 && h("section", { class: "stack" }, h("h2", {}, title), cards);
}

/** @param {TournamentSummary} row */
function card(row) {
  const [look, words] = {
    lobby: ["good", row.starts_at ? localTime(row.starts_at) : "Open"],
    running: ["live", row.format === "arena" ? "Under way" : `Round ${row.round} of ${row.rounds}`],
    over: ["", "Finished"],
    cancelled: ["", "Cancelled"],
  }[row.phase];
  return h(
    "a",
    { class: "panel cup-card", href: `/t/${row.tournament}` },
    h("h3", {}, h("bdi", {}, row.name)),
    h("p", { class: "muted small" }, kindOf(row)),
    h(
      "p",
      { class: "row spread small" },
      h("span", {}, icon("people"), " ", plural(row.players, "player")),
      h("span", { class: `badge ${look}` }, words),
    ),
  );
}

function invitation() {
  const formats = Object.values(FORMATS).map(({ title, about }) =>
    h("div", { class: "panel stack" }, h("h2", {}, title), h("p", { class: "muted" }, about)),
  );
  return [
    h(
      "div",
      { class: "panel felt empty" },
      h("h2", {}, "Run a club night or an office cup"),
      h("p", {}, "Up to 500 people enter with one link or QR code. Nobody needs an account."),
    ),
    h("div", { class: "columns cup-formats" }, formats),
  ];
}
