/** A tournament's page, for its organiser, its entrants and anyone watching. */

import { readCode } from "../../shell/links.js";
/** @import { Standing } from "messages" */
/** @import { Followed } from "./followed.js" */
import { navigate, setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { keep, recall } from "../../shell/storage.js";
import { action } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { every, fill, h, write } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { Pager, pageOf } from "../../ui/pager.js";
import { redraw } from "../../ui/redraw.js";
import { othersIn, reportButton } from "../../ui/report.js";
import { sharePanel } from "../../ui/share.js";
import { announce, attempt } from "../../ui/toast.js";
import { applicantsPanel } from "./applicants.js";
import { SECTION } from "./bracket.js";
import { entryPanel } from "./entry.js";
import { followTournament } from "./followed.js";
import { leagueTable, scrollToNewestRound } from "./league-table.js";
import { controls, controlsBasis, entryMenu } from "./organiser.js";
import { kindOf, progress } from "./progress.js";
import { roundsPanels } from "./rounds.js";
import { rulingsPanel } from "./rulings.js";
import { schedulePanel } from "./schedule.js";
import { onward, seasonsPanel } from "./seasons.js";
import { podium, standingsTable, tiebreakNote } from "./standings.js";
import { aboutFormat, fieldSize } from "./words.js";

const PAGE = 15;

/** @type {import("../../shell/router.js").Page} */
export async function showTournament(visit) {
  const { root, query, secrets, signal } = visit;
  const code = readCode(visit.params.code);
  await takeKeys(code, secrets);
  if (signal.aborted) return;
  const casterKey = recall(`caster.${code}`, "");

  const view = { window: pageOf(PAGE), tables_window: pageOf(SECTION) };
  followTournament(visit, view, (followed) => {
    const { next, format } = followed.tournament;
    if (query.has("newest")) {
      if (next) return () => navigate(`/t/${next}?newest`, { replace: true });
      history.replaceState(null, "", location.pathname);
    }
    const status = h("p", { class: "cup-status number" });
    const entry = entryPanel(followed, secrets.get("entry"));
    const rounds = roundsPanels(followed, casterKey);
    const standings = standingsPanel(followed);
    const rulings = rulingsPanel(followed);
    const [schedule, applicants] = [schedulePanel(followed), applicantsPanel(followed, signal)];
    const [steps, sequel, organiser, invitation] = [
      h("div"),
      h("div", { class: "row spread" }),
      h("section", { class: "panel stack cup-organiser" }),
      h("section", { class: "panel stack" }),
    ];
    // Only a race can tell whether the link still works, and it opens none of a league's boards.
    const casting = casterKey && format !== "league";
    const caster = casting && h("p", { class: "badge gold" }, "Using a caster's link");
    const seasons = seasonsPanel(followed.tournament, signal);
    const panels = [standings.element, invitation, rounds.tables, seasons];
    const title = h("div");
    fill(
      root,
      h(
        "div",
        { class: "page whole-names" },
        h(
          "header",
          { class: "panel felt cup-head" },
          title,
          status,
          caster,
          sequel,
          steps,
          entry.element,
          schedule.element,
        ),
        organiser,
        applicants.element,
        rulings.element,
        rounds.bracket,
        h("div", { class: "columns cup-columns" }, panels),
        reporting(followed),
      ),
    );
    const tick = () => write(status, progress(followed.tournament, server.now()));
    every(250, tick, signal);

    let stage = "";
    return () => {
      const t = followed.tournament;
      tick();
      setTitle(t.name);
      redraw(title, [t.name, kindOf(t)], () => heading(followed, casting ? casterKey : ""));
      if (stage && stage !== `${t.phase} ${t.round}`) announce(status.textContent ?? "");
      stage = `${t.phase} ${t.round}`;
      entry.show();
      schedule.show();
      applicants.show();
      standings.element.classList.toggle("cup-wide", format === "league" && t.round > 0);
      redraw(sequel, [t.phase, t.next, followed.organising], () => onward(followed));
      rounds.show();
      standings.show();
      redraw(steps, t.phase === "over" && t.version, () => t.phase === "over" && podium(t));
      redraw(organiser, controlsBasis(followed), () => controls(followed));
      redraw(invitation, t.phase, () => t.phase === "lobby" && invite(followed));
      rulings.show();
    };
  });
}

/**
 * Keep the keys that the link carries, and take them out of the address, which people share.
 * @param {string} tournament
 * @param {URLSearchParams} secrets
 */
async function takeKeys(tournament, secrets) {
  const [recovery, caster] = [secrets.get("organiser"), secrets.get("key")];
  if (caster) keep(`caster.${tournament}`, caster);
  if (recovery) {
    const request = { tournament, key: recovery };
    if (!(await attempt(() => server.ask({ type: "recover_tournament", ...request })))) return;
    keep(`recovery.${tournament}`, recovery);
  }
  if (caster || recovery) history.replaceState(null, "", location.pathname);
}

/**
 * @param {Followed} followed
 * @param {string} casterKey
 */
function heading({ code, tournament }, casterKey) {
  const secret = casterKey && `#${new URLSearchParams({ key: casterKey })}`;
  const share = () => openDialog("Share this tournament", sharePanel(`/t/${code}`, code));
  return h(
    "div",
    { class: "row spread" },
    h(
      "div",
      {},
      h("p", { class: "eyebrow" }, kindOf(tournament)),
      h("h1", {}, h("bdi", {}, tournament.name)),
    ),
    h(
      "div",
      { class: "row" },
      action([icon("share"), "Share"], share, { class: "button small" }),
      h(
        "a",
        { class: "button small", href: `/t/${code}/projector`, target: "_blank" },
        icon("tv"),
        "Projector",
      ),
      h(
        "a",
        { class: "button small", href: `/t/${code}/broadcast${secret}`, target: "_blank" },
        icon("eye"),
        "Broadcast",
      ),
    ),
  );
}

/** @param {Followed} followed */
function reporting(followed) {
  const button = reportButton("Report", () => [
    [{ tournament: followed.code }, "This tournament"],
    ...othersIn(followed.tournament.standings.map(({ player }) => player)),
  ]);
  return h("div", { class: "row end" }, button);
}

/** @param {Followed} followed */
function invite({ code, tournament }) {
  return [
    h("h2", {}, "Invite players"),
    sharePanel(`/t/${code}`, code),
    h("p", { class: "muted small" }, aboutFormat(tournament.format).about),
  ];
}

/** @param {Followed} followed */
function standingsPanel(followed) {
  const pager = new Pager(PAGE, show);
  const [head, list, note] = [h("div", { class: "row spread" }), h("div"), h("div")];
  const element = h("section", { class: "panel stack" }, head, pager.element, list, note);
  const download = (/** @type {string} */ kind) =>
    h(
      "a",
      {
        class: "button quiet small",
        href: `/t/${followed.code}/standings.${kind}`,
        download: true,
        "data-key": kind,
      },
      icon("download"),
      kind.toUpperCase(),
    );

  let scrolledTo = 0;

  function show() {
    const { tournament, mine } = followed;
    const { round, standings, excerpt } = tournament;
    const [size, managing] = [fieldSize(tournament), followed.organising && !followed.ended];
    const rows = pager.rows(standings, excerpt, { own: (row) => row === mine });
    const menu = (/** @type {Standing} */ row) => entryMenu(followed, row);
    followed.look({ window: pager.window });
    pager.show(excerpt);
    redraw(head, [round > 0, size], () => [
      h("h2", {}, round ? "Standings" : plural(size, "player")),
      round > 0 && h("div", {}, download("csv"), download("json")),
    ]);
    const byRounds = tournament.format === "league" && round > 0;
    const table = byRounds ? leagueTable : standingsTable;
    redraw(list, [round > 0, tournament.open, managing, rows], () =>
      size > 0
        ? rows.length > 0 && table(tournament, rows, { menu: managing ? menu : undefined })
        : h("p", { class: "muted" }, "Nobody has entered."),
    );
    if (byRounds && scrolledTo !== round) {
      scrolledTo = round;
      scrollToNewestRound(list);
    }
    redraw(note, round > 0, () => round > 0 && tiebreakNote(tournament));
  }

  return { element, show };
}
