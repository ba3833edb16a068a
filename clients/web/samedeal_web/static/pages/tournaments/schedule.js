/** When things happen in a tournament, in the reader's own time and for their calendar. */

/** @import { Followed } from "./followed.js" */
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { redraw } from "../../ui/redraw.js";
import { deadlineInWords, stillToPlay, termsInWords } from "./league.js";

/** @param {Followed} followed */
export function schedulePanel(followed) {
  const [words, calendar] = [h("div", { class: "stack tight" }), h("div")];
  const element = h("div", { class: "row spread cup-schedule" }, words, calendar);
  const file = { href: `/t/${followed.code}/calendar.ics`, download: true };

  function show() {
    const { tournament: t, ended } = followed;
    const league = t.format === "league" && !ended;
    const dated = t.phase === "lobby" ? t.starts_at !== null : league;
    const lines = league
      ? [
          t.open && h("p", {}, deadlineInWords(t)),
          t.open && h("p", {}, stillToPlay(t)),
          h("p", { class: "muted small" }, termsInWords(t)),
        ]
      : [];
    redraw(
      words,
      lines.map((line) => (line ? line.textContent : "")),
      () => lines,
    );
    redraw(
      calendar,
      dated,
      () =>
        dated && h("a", { class: "button small", ...file }, icon("calendar"), "Add to calendar"),
    );
    element.hidden = !league && !dated;
  }

  return { element, show };
}
