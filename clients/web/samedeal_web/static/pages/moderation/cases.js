/** One case in the queue: what there is to judge by, and what can be done. */

/** @import { Act, Acts, Case, GameInQuestion } from "messages" */
import { aboutMode } from "../../games/index.js";
import { server } from "../../shell/server.js";
import { action } from "../../ui/controls.js";
import { localTime } from "../../ui/dates.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { formatClock, formatScore, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { playerName } from "../../ui/players.js";

/** @typedef {Act["deed"]} Deed */

/** @type {Record<Deed, { verb: string, warning?: string }>} */
const DEEDS = {
  release: { verb: "Release" },
  strike: { verb: "Strike" },
  lock_name: { verb: "Lock the name" },
  ban: {
    verb: "Ban",
    warning: "They are disconnected, and leave every leaderboard and tournament.",
  },
  remove_tournament: {
    verb: "Remove",
    warning: "It stops, leaves the lists, and is shown with no name or players.",
  },
  dismiss: { verb: "Dismiss" },
};

/**
 * @param {Case} found
 * @param {(asked: Promise<Acts>) => unknown} done
 */
export function caseCard(found, done) {
  const { player, game, race, tournament, title, reports, reasons, since } = found;
  const name = player?.name ?? title ?? "An erased player";

  /** @param {Deed} deed */
  function offer(deed) {
    const { verb, warning } = DEEDS[deed];
    const act = async () => {
      const detail = `${warning} It can be undone from the log.`;
      if (warning && !(await confirmed(`${verb} ${name}?`, detail, verb))) return;
      const about = { player: found.about, race, tournament, only_queued: true };
      await done(server.ask({ type: "moderate", deed, ...about }, "acts"));
    };
    const look = deed === "dismiss" ? "button small quiet" : "button small";
    return action(verb, act, { class: look, "data-key": `${deed} ${found.case}` });
  }

  const named = tournament ? h("a", { href: `/t/${tournament}` }, h("bdi", {}, name)) : name;
  const kind = tournament ? "Tournament" : race ? "Game" : "Name";
  return h(
    "section",
    { class: "panel stack tight mod-case", "aria-label": `${kind}: ${name}` },
    h("p", { class: "eyebrow" }, `${kind} · ${localTime(since)}`),
    h(
      "div",
      { class: "row" },
      h("h2", {}, player ? playerName(player) : named),
      reports > 0 && h("span", { class: "badge live" }, plural(reports, "report")),
      game?.held && h("span", { class: "badge gold" }, "held"),
      game?.high_foresight && h("span", { class: "badge gold" }, "foresight"),
      game?.struck && h("span", { class: "badge" }, "struck"),
      found.banned && h("span", { class: "badge" }, "banned"),
    ),
    reasons.map((reason) => h("blockquote", { dir: "auto" }, reason)),
    game && player && evidence(game, player.id),
    race && !game && h("p", { class: "muted" }, "This game is no longer kept."),
    player?.id === server.me.id
      ? h("p", { class: "muted" }, "Another moderator must decide about you.")
      : h("div", { class: "row" }, deedsFor(found).map(offer)),
  );
}

/**
 * @param {Case} found
 * @returns {Deed[]}
 */
function deedsFor({ player, banned, game, tournament, title }) {
  /** @type {[Deed, unknown][]} */
  const possible = [
    ["release", player && (game?.held || game?.struck)],
    ["strike", player && game && !game.struck],
    ["lock_name", player && !banned],
    ["ban", player && !banned],
    ["remove_tournament", tournament && title],
    ["dismiss", true],
  ];
  return possible.filter(([, offered]) => offered).map(([deed]) => deed);
}

/**
 * @param {GameInQuestion} game
 * @param {string} player
 */
function evidence({ race, mode, score, time, reactions, foresight, high_foresight }, player) {
  const sorted = reactions.toSorted((a, b) => a - b);
  const [quickest, middle] = [sorted[0], sorted[sorted.length >> 1]];
  const reacted = sorted.length
    ? `Used new cards ${plural(sorted.length, "time")}: half within ${middle} ms of seeing them, the quickest in ${quickest} ms.`
    : "Used no new card.";
  const href = `/r/${race}/replay?player=${player}`;
  return [
    h(
      "div",
      { class: "row spread" },
      `${aboutMode(mode).title} · ${formatScore(mode, score)} in ${formatClock(time)}`,
      h("a", { class: "button small", href }, icon("play"), "Replay"),
    ),
    h("p", { class: "muted small" }, reacted),
    foresight && foreseen(foresight, href),
    high_foresight &&
      h(
        "p",
        { class: "muted small" },
        "Few honest games have so many, but luck can do it. Look at their other games too.",
      ),
  ];
}

/**
 * @param {number[]} moves
 * @param {string} replay
 */
function foreseen(moves, replay) {
  const what = "looked poor on the cards seen, yet proved right on the hidden ones";
  const links = moves.map((move, index) => [
    index ? ", " : ": ",
    h("a", { href: `${replay}&move=${move - 1}` }, `move\u00a0${move}`),
  ]);
  const count = moves.length ? plural(moves.length, "move") : "No move";
  return h("p", { class: "muted small" }, `${count} ${what}`, links.flat(), ".");
}
