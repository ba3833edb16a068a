/** One page of a leaderboard. */

/** @import { Challenges, Leaderboard, LeaderboardRow } from "messages" */
import { dailyPath } from "../../challenge/addresses.js";
import { tryOn } from "../../challenge/news.js";
import { aboutMode } from "../../games/index.js";
import { CAPS, whyUnlisted } from "../../race/verdict.js";
import { action } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { dollars, formatScore, ordinal, plural, sentence } from "../../ui/format.js";
import { pageTurners } from "../../ui/pager.js";
import { avatar, playerName } from "../../ui/players.js";
import { exactClock, rating, tag } from "./words.js";

/** @typedef {(place: { offset?: number, around_me?: boolean }) => void} Turn */

export const PAGE_SIZE = 20;

/** @type {Record<Leaderboard["board"], { title: string, column: string, about: string, fair?: string }>} */
export const BOARDS = {
  rating: {
    title: "Rating",
    column: "Rating",
    about:
      "From quick matches and one-on-one tournament races. A ? marks one yet to settle, and ranks below those that have.",
    fair: sentence(CAPS),
  },
  wins: {
    title: "Wins",
    column: "Wins",
    about: "First place alone, ahead of at least one other person who made a move.",
    fair: sentence(CAPS),
  },
  best: {
    title: "Best",
    column: "Score",
    about:
      "Each player's highest score, then the time it took. No hints, and no known or playable deals.",
    fair: "Only solo games, and quick matches against someone who has been here over a day.",
  },
  bankroll: {
    title: "Bankroll",
    column: "Dollars",
    about:
      "Every deal costs $52 and each card home pays $5. A game with a hint, or an undo of a new card, still costs $52 and pays nothing. Playable deals are left out. Dollars only keep score.",
  },
  daily: {
    title: "Daily",
    column: "Score",
    about:
      "One deal and one attempt each UTC day. A second guest could scout the deal, so this board rests on honour.",
  },
};

/**
 * @param {Leaderboard} page
 * @param {Turn} turn
 * @param {Challenges} [news] Which daily deals the reader has tried.
 */
export function standings(page, turn, news) {
  const { board, mode, total, rows, me } = page;
  return [
    h(
      "div",
      { class: "row spread" },
      h("h2", {}, aboutMode(mode).title),
      h("span", { class: "muted small" }, plural(total, "player")),
    ),
    h(
      "p",
      { class: "muted small" },
      BOARDS[board].about,
      " ",
      page.fair_play && BOARDS[board].fair,
    ),
    me
      ? ownPlace(page, me, turn)
      : board === "daily"
        ? dailyInvitation(page, news)
        : invitation(page),
    rows.length > 0 ? table(page) : nobody(page, turn),
    rows.length > 0 &&
      rows.length < total &&
      pageTurners({ offset: page.offset, count: rows.length, total, size: PAGE_SIZE }, (offset) =>
        turn({ offset }),
      ),
  ];
}

/** @param {Leaderboard} page */
function table(page) {
  const { board, rows, me } = page;
  const timed = board === "best" || board === "daily";
  const names = [...rows, ...(me && !isShown(page) ? [me] : [])].map(({ player }) => player.name);
  /** @param {LeaderboardRow} row */
  const line = (row) => {
    const { rank, player, time } = row;
    const shared = row.namesake || names.indexOf(player.name) !== names.lastIndexOf(player.name);
    const who = h("div", {}, playerName(player), shared && tag(player.id));
    return h(
      "tr",
      { class: player.id === me?.player.id ? "mine" : null },
      h("td", {}, h("span", { class: "ladder-rank number", "data-rank": rank }, rank)),
      h("td", { class: "wide" }, h("div", { class: "ladder-who" }, avatar(player), who)),
      h("td", { class: "number" }, h("strong", {}, shownValue(page, row))),
      timed && h("td", { class: "number muted small" }, exactClock(time ?? 0)),
    );
  };
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, "Rank"),
    h("th", { scope: "col" }, "Player"),
    h("th", { scope: "col", class: "number" }, BOARDS[board].column),
    timed && h("th", { scope: "col", class: "number" }, "Time"),
  );
  return h("table", { class: "table" }, h("thead", {}, head), h("tbody", {}, rows.map(line)));
}

/**
 * @param {Leaderboard} page
 * @param {LeaderboardRow} row
 */
function shownValue({ board, mode }, { value, provisional }) {
  if (board === "rating") return rating(value, provisional);
  if (board === "wins") return value;
  return board === "bankroll" ? dollars(value) : formatScore(mode, value);
}

/**
 * @param {Leaderboard} page
 * @param {Turn} turn
 */
function nobody({ total }, turn) {
  const words = total ? "The board ends before here." : "Nobody is on this board.";
  return h(
    "div",
    { class: "empty" },
    h("p", {}, words),
    total > 0 && action("The top", () => turn({})),
  );
}

/**
 * The way onto a board, for a reader who is not on it.
 * @param {Leaderboard} page
 */
function invitation({ board, mode }) {
  const raced = board === "rating" || board === "wins";
  return raced
    ? notListed("You are not listed.", `/quick?mode=${mode}`, "Find an opponent")
    : notListed("You are not listed.", "/", "Play a deal");
}

/**
 * A reader whose one try is used is told why it is not here, and is not asked to play.
 * @param {Leaderboard} page
 * @param {Challenges} [news]
 */
function dailyInvitation({ mode, day }, news) {
  if (!news) return null;
  const { mine, race } = tryOn(news, mode, day) ?? {};
  if (mine && !mine.rank) {
    const why = whyUnlisted(mine.unlisted);
    const words = `You scored ${formatScore(mode, mine.score)}, which is not listed${why && `: ${why}`}.`;
    return notListed(day === news.today ? `${words} The next try is tomorrow's deal.` : words);
  }
  if (race) return !mine && notListed("Your try is under way.", `/r/${race}`, "Back to your game");
  return day === news.today
    ? notListed("You have not played it yet.", dailyPath(mode), "Today's deal")
    : notListed("A past day can be played for practice.", dailyPath(mode, day), "See the deal");
}

/**
 * @param {string} words
 * @param {string} [href]
 * @param {string} [label]
 */
function notListed(words, href, label) {
  const link = href && h("a", { class: "button small primary", "data-key": "play", href }, label);
  return h("div", { class: "note row spread ladder-own" }, words, link);
}

/**
 * @param {Leaderboard} page
 * @param {LeaderboardRow} me
 * @param {Turn} turn
 */
function ownPlace(page, me, turn) {
  const far = !isShown(page);
  const button = { type: "button", class: "button small", "data-key": "me" };
  const onclick = () => turn({ around_me: far });
  return h(
    "div",
    { class: "note row spread ladder-own" },
    h("span", {}, "You are ", h("strong", {}, ordinal(me.rank)), ", with ", shownValue(page, me)),
    (far || page.offset > 0) && h("button", { ...button, onclick }, far ? "Around me" : "The top"),
  );
}

/** @param {Leaderboard} page */
function isShown({ rows, me }) {
  return rows.some(({ player }) => player.id === me?.player.id);
}
