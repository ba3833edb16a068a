/** What the daily deal adds to a challenge: the streak, the bot, a text to share, and past days. */

/** @import { Challenge, Challenges, DailyTry } from "messages" */
/** @import { ChallengeFeed } from "./feed.js" */
import { aboutMode } from "../games/index.js";
import { shareOfWin } from "../race/feed.js";
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { action } from "../ui/controls.js";
import { dayAfter, dayInWords } from "../ui/dates.js";
import { h } from "../ui/dom.js";
import { formatScore, plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { publicUrl } from "../ui/share.js";
import { analysisPath, dailyPath } from "./addresses.js";
import { followNews, tryOn } from "./news.js";
import { practise } from "./starting.js";
import { placeInWords, scoreInTime } from "./words.js";

/** @typedef {{ streak?: number, news?: Challenges }} Habit Each part is there once it has come. */

/** As many as the server lists. */
const DAYS = 31;
const IN_VIEW = 7;
const SQUARES = 10;

/**
 * @param {ChallengeFeed} feed
 * @param {(part: Habit) => void} heard
 * @param {AbortSignal} signal
 */
export function followHabit(feed, heard, signal) {
  const ask = async () => {
    const { streak } = await server.ask({ type: "profile", races: 0 }, "profile");
    heard({ streak });
  };
  const again = [
    follow(ask, signal, { failed: () => {} }),
    followNews(DAYS, (news) => heard({ news }), signal),
  ];
  const stage = () => [feed.challenge.phase, Boolean(feed.challenge.mine)].join();
  let asked = stage();
  feed.onChange(() => {
    if (asked !== stage()) for (const ask of again) ask();
    asked = stage();
  }, signal);
}

/**
 * @param {Challenge} challenge
 * @param {Habit} habit
 */
export function dailyFigures({ mode, mine, bot_score, phase }, { streak }) {
  const figures = [
    ["Streak", (mine || phase === "open") && streak && plural(streak, "day")],
    ["Hard bot", typeof bot_score === "number" && formatScore(mode, bot_score)],
  ].filter(([, value]) => value);
  const items = figures.map(([label, value]) =>
    h("div", {}, h("dt", { class: "eyebrow" }, label), h("dd", { class: "number" }, value)),
  );
  return items.length > 0 && h("dl", { class: "challenge-figures" }, items);
}

/**
 * A result as text for a chat. It says how far the game got, and nothing of how.
 * @param {Challenge} challenge
 * @param {Habit} habit
 */
export function boast({ challenge, mode, day, mine, ranked, bot_score }, { streak = 0 }) {
  const filled = Math.floor(SQUARES * shareOfWin(mode, mine?.score ?? 0));
  const facts = [
    mine && placeInWords(mine, ranked),
    mine?.assisted && "with help",
    typeof bot_score === "number" && `bot ${formatScore(mode, bot_score)}`,
    streak > 1 && `${streak}-day streak`,
  ];
  return [
    `Same Deal · ${aboutMode(mode).title} · ${dayInWords(day ?? "")}`,
    mine && `${"🟩".repeat(filled)}${"⬜".repeat(SQUARES - filled)} ${scoreInTime(mode, mine)}`,
    facts.filter(Boolean).join(" · "),
    publicUrl(`/c/${challenge}`),
  ]
    .filter(Boolean)
    .join("\n");
}

/**
 * @param {Challenges | undefined} news
 * @param {Challenge["mode"]} mode
 */
export function yesterdayLink(news, mode) {
  const tried = news && tryOn(news, mode, dayAfter(news.today, -1));
  if (!tried?.public || !tried.race) return null;
  const attributes = { class: "button", href: analysisPath(tried.race), "data-key": "yesterday" };
  return h("a", attributes, icon("bulb"), "Yesterday's analysis");
}

/**
 * @param {Challenges} news
 * @param {Challenge["mode"]} mode
 */
export function pastDays({ today, dailies }, mode) {
  const rows = dailies.filter((daily) => daily.mode === mode && daily.day < today).map(pastDay);
  const list = (/** @type {HTMLElement[]} */ items) => h("ul", { class: "challenge-days" }, items);
  return (
    rows.length > 0 && [
      h("h2", {}, "Past days"),
      list(rows.slice(0, IN_VIEW)),
      rows.length > IN_VIEW &&
        h("details", {}, h("summary", {}, "Earlier"), list(rows.slice(IN_VIEW))),
    ]
  );
}

/** @param {DailyTry} daily */
function pastDay({ challenge, day, mode, mine, ranked, public: open }) {
  const facts = mine
    ? [`You scored ${formatScore(mode, mine.score)}`, placeInWords(mine, ranked)]
    : [plural(ranked, "player")];
  const label = { "aria-label": `Practise ${dayInWords(day)}`, "data-key": `practise ${day}` };
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { href: dailyPath(mode, day), "data-key": day }, dayInWords(day)),
      h("p", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
    ),
    open
      ? action("Practise", () => practise(challenge), { class: "button small", ...label })
      : h("small", {}, "Still in play"),
  );
}
