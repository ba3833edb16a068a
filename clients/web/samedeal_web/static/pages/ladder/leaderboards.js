/** The leaderboards. The choice of board lives in the address, so that it can be shared. */

/** @import { Leaderboard } from "messages" */
/** @import { ModeName } from "../../games/mode.js" */
import { followNews } from "../../challenge/news.js";
import { aboutMode } from "../../games/index.js";
import { follow } from "../../shell/follow.js";
import { preferredMode } from "../../shell/preferences.js";
import { setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { dropdown, segmented } from "../../ui/controls.js";
import { dayAfter, dayInWords, isDay, today } from "../../ui/dates.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { turner } from "../../ui/pager.js";
import { explain } from "../../ui/problem.js";
import { redraw } from "../../ui/redraw.js";
import { BOARDS, PAGE_SIZE, standings } from "./standings.js";
import { MODE_NAMES, modeOptions } from "./words.js";

/**
 * @typedef {object} Choice
 * @property {Leaderboard["board"]} board
 * @property {ModeName} mode
 * @property {Leaderboard["period"]} period
 * @property {string | null} day Null is today.
 * @property {number} offset
 * @property {boolean} around_me
 */

const BOARD_NAMES = /** @type {Choice["board"][]} */ (Object.keys(BOARDS));
const TOP = { offset: 0, around_me: false };

/** @type {[Choice["period"], string][]} */
const PERIODS = [
  ["day", "Today"],
  ["week", "This week"],
  ["all", "All time"],
];

/** @param {import("../../shell/router.js").Visit} visit */
export function showLeaderboards({ root, query, signal }) {
  setTitle("Leaderboards");
  let choice = choiceIn(query);
  let seeking = choice.around_me;
  const [modes, span] = [h("div"), h("div")];
  const panel = h("section", { class: "panel stack ladder-board" });
  const ask = () => server.ask({ type: "leaderboard", ...choice, limit: PAGE_SIZE, live: true });

  /** @param {Partial<Choice>} changes */
  function choose(changes) {
    choice = possible({ ...choice, ...TOP, ...changes });
    seeking = choice.around_me;
    history.replaceState(null, "", addressOf(choice));
    if (changes.board) drawModes();
    if (changes.board || "day" in changes) drawSpan();
    if (panel.getBoundingClientRect().top < 0) panel.scrollIntoView();
    askAgain();
  }

  function drawModes() {
    const options = modeOptions(modesOf(choice.board));
    fill(
      modes,
      dropdown("Game", options, choice.mode, (mode) => choose({ mode })),
    );
  }

  function drawSpan() {
    const { board, period, day } = choice;
    if (board === "daily") fill(span, dayPicker(day, choose));
    else if (board === "rating") fill(span);
    else {
      const periods = segmented("Period", PERIODS, period, (period) => choose({ period }));
      fill(span, periods);
    }
  }

  const boards = segmented(
    "Board",
    BOARD_NAMES.map((name) => [name, BOARDS[name].title]),
    choice.board,
    (board) => choose({ board }),
  );
  drawModes();
  drawSpan();
  root.append(
    h(
      "div",
      { class: "page narrow" },
      h("h1", {}, "Leaderboards"),
      h("div", { class: "ladder-choices" }, boards, modes, span),
      panel,
    ),
  );
  /** @param {import("messages").Leaderboard} page */
  function draw(page) {
    // The rows may be drawn later than they came, once a press has ended.
    queueMicrotask(seek);
    return standings(page, choose, news);
  }

  /** Only once for each asking, so that a live change does not pull the reader back. */
  function seek() {
    const row = seeking && panel.querySelector("tr.mine");
    if (!row) return;
    seeking = false;
    row.scrollIntoView({ block: "center" });
  }

  /** @type {Leaderboard | undefined} */
  let shown;
  /** @type {import("messages").Challenges | undefined} */
  let news;
  const show = (page = shown) => {
    shown = page;
    const tries = page?.board === "daily" && news?.dailies;
    if (page) redraw(panel, [page, tries], () => draw(page));
  };
  server.on("leaderboard", show, signal);
  followNews(
    2,
    (heard) => {
      news = heard;
      show();
    },
    signal,
  );
  const askAgain = follow(ask, signal, {
    stop: () => ({ type: "unwatch_leaderboard" }),
    failed: (error) => fill(root, explain(error)),
  });
}

/**
 * @param {string | null} chosen
 * @param {(changes: Partial<Choice>) => void} choose
 */
function dayPicker(chosen, choose) {
  const day = chosen ?? today();
  /** @param {number} days */
  const step = (days) => () => {
    const next = dayAfter(day, days);
    choose({ day: next < today() ? next : null });
  };
  return h(
    "div",
    { class: "row spread ladder-days" },
    turner("Earlier day", icon("back"), step(-1)),
    h("strong", { "aria-live": "polite" }, day === today() ? "Today" : dayInWords(day)),
    turner("Later day", icon("next"), day < today() && step(1)),
  );
}

/** @param {Choice["board"]} board */
function modesOf(board) {
  return MODE_NAMES.filter((mode) => board !== "bankroll" || aboutMode(mode).dollars);
}

/**
 * @param {Choice} choice
 * @returns {Choice}
 */
function possible(choice) {
  const modes = modesOf(choice.board);
  const mode = modes.includes(choice.mode) ? choice.mode : modes[0];
  return { ...choice, mode, day: choice.board === "daily" ? choice.day : null };
}

/**
 * Whatever an address gets wrong takes its default.
 * @param {URLSearchParams} query
 */
function choiceIn(query) {
  const day = query.get("day") ?? "";
  const from = Number(query.get("from"));
  return possible({
    board: BOARD_NAMES.find((name) => name === query.get("board")) ?? "rating",
    mode: MODE_NAMES.find((name) => name === query.get("mode")) ?? preferredMode(),
    period: PERIODS.find(([name]) => name === query.get("period"))?.[0] ?? "all",
    day: isDay(day) ? day : null,
    offset: Number.isSafeInteger(from) && from > 0 ? from - 1 : 0,
    around_me: query.has("me"),
  });
}

/** @param {Choice} choice */
function addressOf({ board, mode, period, day, offset, around_me }) {
  const query = new URLSearchParams({ board, mode });
  if (period !== "all") query.set("period", period);
  if (day) query.set("day", day);
  if (offset) query.set("from", String(offset + 1));
  return `/leaderboards?${query}${around_me ? "&me" : ""}`;
}
