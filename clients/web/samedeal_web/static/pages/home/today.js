/** The way to today's deal, which says whether the player's try is used. */

/** @import { Challenges, DailyTry } from "messages" */
import { analysisPath, dailyPath } from "../../challenge/addresses.js";
import { tryOn } from "../../challenge/news.js";
import { placeInWords } from "../../challenge/words.js";
import { onPreferences, preferredMode } from "../../shell/preferences.js";
import { dayAfter } from "../../ui/dates.js";
import { h, write } from "../../ui/dom.js";
import { formatScore } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";

/** @param {AbortSignal} signal */
export function todaysDeal(signal) {
  const state = h("small");
  const link = h(
    "a",
    { class: "button start" },
    icon("calendar"),
    h("strong", {}, "Today's deal"),
    state,
  );
  const yesterday = h("a", { class: "button", hidden: true }, "Yesterday's analysis");
  /** @type {Challenges | undefined} */
  let news;

  function draw() {
    const mode = preferredMode();
    const before = news && tryOn(news, mode, dayAfter(news.today, -1));
    link.href = dailyPath(mode);
    write(state, inWords(tryOn(news, mode, news?.today)));
    yesterday.hidden = !(before?.public && before.race);
    if (before?.race) yesterday.href = analysisPath(before.race);
  }

  onPreferences(draw, signal);
  draw();
  const show = (/** @type {Challenges} */ heard) => {
    news = heard;
    draw();
  };
  return { element: h("div", { class: "today" }, link, yesterday), show };
}

/** @param {DailyTry | undefined} tried */
function inWords(tried) {
  if (!tried?.mine) return tried?.race ? "In play: the clock is running" : "One try, ten minutes";
  const { mode, mine, ranked } = tried;
  return [`Try used: ${formatScore(mode, mine.score)}`, placeInWords(mine, ranked)]
    .filter(Boolean)
    .join(", ");
}
