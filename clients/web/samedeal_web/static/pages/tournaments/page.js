/** A tournament's page, for its organiser, its entrants and anyone watching. */

/** @import { Followed } from "./followed.js" */
import { setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { keep, recall } from "../../shell/storage.js";
import { action, dropdown } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { every, fill, h, write } from "../../ui/dom.js";
import { plural, readCode } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { redraw } from "../../ui/redraw.js";
import { sharePanel } from "../../ui/share.js";
import { announce, attempt } from "../../ui/toast.js";
import { bracket } from "./bracket.js";
import { entryPanel } from "./entry.js";
import { followTournament } from "./followed.js";
import { controls, controlsBasis, entryMenu } from "./organiser.js";
import { podium, standingsTable, tiebreakNote } from "./standings.js";
import { tableCards } from "./tables.js";
import { aboutFormat, kindOf, progress, roundName } from "./words.js";

/** The last rounds, which stay in the bracket. Earlier ones would push the present out of sight. */
const BRACKET = 4;

/** @type {import("../../shell/router.js").Page} */
export async function showTournament(visit) {
  const { root, secrets, signal } = visit;
  const code = readCode(visit.params.code);
  await takeKeys(code, secrets);
  if (signal.aborted) return;
  const casterKey = recall(`caster.${code}`, "");

  followTournament(visit, (followed) => {
    const status = h("p", { class: "cup-status number" });
    const entry = entryPanel(followed, secrets.get("entry"));
    const rounds = roundsPanel(followed, casterKey);
    const draw = bracket(followed, casterKey);
    const drawPanel = h("section", { class: "panel stack" }, h("h2", {}, "Bracket"), draw.element);
    const [steps, organiser, rulings, standings, invitation] = [
      h("div"),
      h("section", { class: "panel stack cup-organiser" }),
      h("section", { class: "note", "aria-label": "Results set by the organiser" }),
      h("section", { class: "panel stack" }),
      h("section", { class: "panel stack" }),
    ];
    const caster = casterKey && h("p", { class: "badge gold" }, "Caster: boards are shown open");
    setTitle(followed.tournament.name);
    fill(
      root,
      h(
        "div",
        { class: "page" },
        h(
          "header",
          { class: "panel felt cup-head" },
          heading(followed),
          status,
          caster,
          steps,
          entry.element,
        ),
        organiser,
        rulings,
        drawPanel,
        h("div", { class: "columns cup-columns" }, standings, invitation, rounds.element),
      ),
    );
    const tick = () => write(status, progress(followed.tournament, server.now()));
    every(250, tick, signal);

    let stage = "";
    return () => {
      const t = followed.tournament;
      tick();
      if (stage && stage !== `${t.phase} ${t.round}`) announce(status.textContent ?? "");
      stage = `${t.phase} ${t.round}`;
      entry.show();
      rounds.show();
      drawPanel.hidden = t.format !== "knockout" || t.round === 0;
      if (!drawPanel.hidden) draw.show(Math.max(1, Math.min(t.round, t.rounds - BRACKET + 1)));
      redraw(steps, t.phase === "over" && t.version, () => t.phase === "over" && podium(t));
      redraw(organiser, controlsBasis(followed), () => controls(followed));
      redraw(standings, t.version, () => standingsPanel(followed));
      redraw(invitation, t.phase, () => t.phase === "lobby" && invite(followed));
      redraw(rulings, t.rulings, () =>
        t.rulings.map(({ round, table, note }) =>
          h(
            "p",
            {},
            h("strong", {}, `Round ${round}, table ${table}, set by the organiser: `),
            h("bdi", {}, note),
          ),
        ),
      );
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

/** @param {Followed} followed */
function heading({ code, tournament }) {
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
    ),
  );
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
  const { tournament, code } = followed;
  const { round, standings } = tournament;
  const managing = followed.organising && !followed.ended;
  const download = (/** @type {string} */ kind) =>
    h(
      "a",
      {
        class: "button quiet small",
        href: `/t/${code}/standings.${kind}`,
        download: true,
        "data-key": kind,
      },
      icon("download"),
      kind.toUpperCase(),
    );
  return [
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, round ? "Standings" : plural(standings.length, "player")),
      round > 0 && h("div", {}, download("csv"), download("json")),
    ),
    standings.length > 0
      ? standingsTable(tournament, standings, {
          menu: managing ? (row) => entryMenu(followed, row) : undefined,
        })
      : h("p", { class: "muted" }, "Nobody has entered."),
    round > 0 && tiebreakNote(tournament),
  ];
}

/**
 * Shows the present round, unless the reader has picked an earlier one.
 * @param {Followed} followed
 * @param {string} casterKey
 */
function roundsPanel(followed, casterKey) {
  const [picker, cards] = [h("div", { class: "cup-picker" }), tableCards(followed, casterKey)];
  const head = h("div", { class: "row spread" }, h("h2", {}, "Tables"), picker);
  const element = h("section", { class: "panel stack" }, head, cards.element);
  /** @type {number | null} */
  let picked = null;

  function show() {
    const { tournament } = followed;
    element.hidden = tournament.round === 0;
    redraw(picker, tournament.round, () => {
      /** @type {[number, string][]} */
      const options = Array.from({ length: tournament.round }, (_, n) => [
        n + 1,
        roundName(tournament, n + 1),
      ]);
      return dropdown("Round", options, picked ?? tournament.round, (round) => {
        picked = round === tournament.round ? null : round;
        show();
      });
    });
    cards.show(picked ?? tournament.round);
  }

  return { element, show };
}
