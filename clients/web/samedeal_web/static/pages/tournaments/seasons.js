/** What came before a tournament and what comes after: earlier seasons, and running it again. */

/** @import { Tournament, TournamentSummary } from "messages" */
/** @import { Followed } from "./followed.js" */
import { follow } from "../../shell/follow.js";
import { navigate } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { keep } from "../../shell/storage.js";
import { action } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { playerName } from "../../ui/players.js";
import { redraw } from "../../ui/redraw.js";
import { sequelOf } from "./place.js";

const COPYING =
  "You will organise a new one with the same settings. Send its link to whoever should play.";

/**
 * For a finished tournament: the way to the next one, or to making it.
 * @param {Followed} followed
 */
export function onward(followed) {
  const { code: tournament } = followed;
  const sequel = sequelOf(followed.tournament);
  if (sequel) {
    const { news, href, words } = sequel;
    return [h("p", {}, h("strong", {}, news)), h("a", { class: "button primary", href }, words)];
  }
  const again = async () => {
    if (!followed.organising && !(await confirmed("Run your own?", COPYING, "Create it"))) return;
    const made = await server.ask({ type: "rerun_tournament", tournament }, "tournament");
    if (made.recovery_key) keep(`recovery.${made.tournament}`, made.recovery_key);
    navigate(`/t/${made.tournament}`);
  };
  const look = { class: followed.organising ? "button primary" : "button" };
  const offered = followed.organising ? followed.ended : followed.tournament.phase === "over";
  return offered && action([icon("restart"), "Run it again"], again, look);
}

/**
 * @param {Tournament} tournament
 * @param {AbortSignal} signal
 */
export function seasonsPanel({ tournament, format, previous }, signal) {
  const element = h("section", { class: "panel stack tight", hidden: true });
  const [title, noun] =
    format === "league" ? ["Earlier seasons", "Season"] : ["Earlier winners", "Edition"];
  const ask = async () => {
    const { seasons } = await server.ask({ type: "seasons", tournament }, "seasons");
    const rows = seasons.map((season) => row(season, noun));
    redraw(
      element,
      seasons,
      () => rows.length > 0 && [h("h2", {}, title), h("ul", { class: "cup-rows" }, rows)],
    );
  };
  if (previous) follow(ask, signal, { failed: () => {} });
  return element;
}

/**
 * @param {TournamentSummary} summary
 * @param {string} noun
 */
function row({ tournament, season, champions, players }, noun) {
  return h(
    "li",
    {},
    h("a", { href: `/t/${tournament}` }, `${noun} ${season ?? 1}`),
    h(
      "span",
      { class: "cup-champions" },
      champions?.length
        ? [
            icon("trophy"),
            h("span", { class: "sr-only" }, "won by "),
            ...champions.map((c) => playerName(c)),
          ]
        : "No champion",
    ),
    h("span", { class: "muted small" }, plural(players, "player")),
  );
}
