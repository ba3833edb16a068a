/** A player's page. */

/** @import { CoachedGame, ModeTotals, PastRace, Profile } from "messages" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Subject } from "../../ui/report.js" */
import { aboutMode } from "../../games/index.js";
import { follow } from "../../shell/follow.js";
import { setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { dayInWords, localTime, utcDay } from "../../ui/dates.js";
import { fill, h } from "../../ui/dom.js";
import { dollars, formatScore, ordinal, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { avatar, playerName } from "../../ui/players.js";
import { explain } from "../../ui/problem.js";
import { reportButton } from "../../ui/report.js";
import { catchUp, givenAway } from "./given-away.js";
import { exactClock, rating, tag } from "./words.js";

const KINDS = {
  casual: "",
  quick: "Quick match",
  daily: "Daily deal",
  tournament: "Tournament",
  challenge: "Challenge",
};

/** @param {import("../../shell/router.js").Visit} visit */
export function showProfile({ root, params, signal }) {
  const ask = () => server.ask({ type: "profile", player: params.id });
  let behind = params.id === server.me.id;
  const draw = (/** @type {Profile} */ profile) => {
    if (profile.player.id !== params.id) return;
    setTitle(profile.player.name);
    const parts = [heading(profile), record(profile), reporting(profile)];
    fill(root, h("div", { class: "page ladder-profile" }, parts));
    if (behind) catchUp(profile).catch(() => {});
    behind = false;
  };
  server.on("coach", ({ lesson, re }) => lesson && !re && ask().catch(() => {}), signal);
  server.on("profile", draw, signal);
  server.on("player", () => ask().catch(() => {}), signal);
  follow(ask, signal, { failed: (error) => fill(root, explain(error)) });
}

/** @param {Profile} profile */
function heading({ player, since, modes, streak, longest_streak }) {
  /** @param {"games" | "wins"} count */
  const sum = (count) => modes.reduce((all, mode) => all + mode[count], 0).toLocaleString("en");
  const who = h(
    "div",
    {},
    h("h1", {}, playerName(player, { link: false })),
    h("p", { class: "muted" }, tag(player.id), ` · here since ${dayInWords(utcDay(since))}`),
  );
  return h(
    "header",
    { class: "panel felt row spread" },
    h("div", { class: "ladder-who" }, avatar(player), who),
    figures([
      ["Games", sum("games")],
      ["Race wins", sum("wins")],
      ["Daily streak", plural(streak, "day")],
      ["Longest", plural(longest_streak, "day")],
    ]),
  );
}

/** @param {Profile} profile */
function record({ modes, races, coached }) {
  const played = modes.filter(({ games, bankroll }) => games || bankroll !== null);
  const recent = h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Recent races"),
    races.length > 0
      ? h("ol", { class: "ladder-races" }, races.map(pastRace))
      : h("p", { class: "muted" }, "No finished races yet."),
  );
  const panels = played.map((totals) => modeTotals(totals, coached));
  const totals = played.length > 0 && h("div", { class: "stack" }, panels);
  return h("div", { class: "columns" }, totals, recent);
}

/** @param {Profile} profile */
function reporting({ player: { id: player, bot }, races }) {
  if (bot || player === server.me.id) return null;
  /** @type {[Subject, string][]} */
  const games = races.map(({ race, mode, score, ended_at }) => [
    { player, race },
    `${formatScore(mode, score)} at ${aboutMode(mode).title}, ${localTime(ended_at)}`,
  ]);
  const button = reportButton("Report this player", () => [[{ player }, "Their name"], ...games]);
  return h("div", { class: "row end" }, button);
}

/**
 * @param {ModeTotals} totals
 * @param {CoachedGame[]} [coached] An older node sends none.
 */
function modeTotals(totals, coached = []) {
  const { mode, rank, best, bankroll } = totals;
  const board = `/leaderboards?board=rating&mode=${mode}&from=${Math.max(1, (rank ?? 0) - 9)}`;
  const standing =
    totals.rating === null
      ? h("span", { class: "muted" }, "Not rated")
      : h("strong", { class: "ladder-rating" }, rating(totals.rating, totals.provisional));
  const time = h("small", {}, ` ${exactClock(totals.best_time ?? 0)}`);
  return h(
    "section",
    { class: "panel stack" },
    h("div", { class: "row spread" }, h("h2", {}, aboutMode(mode).title), standing),
    figures([
      ["Games", totals.games],
      ["Solved", totals.solved],
      ["Race wins", totals.wins],
      ["Best", best !== null && [formatScore(mode, best), time]],
      ["Bankroll", bankroll !== null && dollars(bankroll)],
    ]),
    rank &&
      h(
        "p",
        { class: "small muted" },
        h("a", { href: board }, `${ordinal(rank)} by rating`),
        `, after ${plural(totals.rated, "rated race")}`,
      ),
    givenAway(coached.filter((game) => game.mode === mode)),
  );
}

/** @param {[string, Child][]} entries One whose value is false is left out. */
function figures(entries) {
  const items = entries
    .filter(([, value]) => value !== false)
    .map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", { class: "number" }, value)));
  return h("dl", { class: "ladder-figures" }, items);
}

/** @param {PastRace} past */
function pastRace(past) {
  const { race, mode, players, rank, opponent, opens_at, challenge } = past;
  const occasion =
    challenge && (past.kind === "casual" ? "Practice" : (KINDS[past.kind] ?? KINDS.challenge));
  const day = dayInWords(utcDay(past.ended_at));
  const details = [
    !occasion && KINDS[past.kind],
    past.won && "solved",
    past.assisted && "assisted",
    past.unlisted && (past.unlisted === "held" ? "awaiting a check" : "not counted"),
    day,
  ];
  const alone = players === 1 ? "Solo" : `${ordinal(rank)} of ${players}`;
  const place = opponent ? ordinal(rank) : alone;
  const outcome = [
    h("a", { class: "number", href: `/r/${race}?result`, title: "Result" }, place),
    opponent && [" against ", playerName(opponent)],
  ];
  const label = `Replay race ${race}`;
  const link = { class: "button round", href: `/r/${race}/replay`, "aria-label": label };
  const sealed = "The replay opens once nobody can still play this deal";
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h(
        "p",
        { class: "ladder-outcome" },
        occasion ? h("a", { href: `/c/${challenge}` }, occasion) : outcome,
      ),
      h(
        "p",
        { class: "small muted" },
        [aboutMode(mode).title, ...details].filter(Boolean).join(" · "),
      ),
    ),
    h(
      "div",
      { class: "number" },
      h("strong", {}, formatScore(mode, past.score)),
      past.rating && ratingChange(past.rating.after - past.rating.before),
    ),
    opens_at
      ? h("span", { role: "img", title: sealed, "aria-label": sealed }, icon("clock"))
      : h("a", { ...link, title: "Replay" }, icon("play")),
  );
}

/** @param {number} points */
function ratingChange(points) {
  return h(
    "p",
    { class: `small ${points < 0 ? "bad" : "good"}` },
    h("span", { class: "sr-only" }, "rating "),
    `${points < 0 ? "−" : "+"}${Math.abs(points)}`,
  );
}
