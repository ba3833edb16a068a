/** A league's open round: playing it, its deadline, and who has still to play. */

/** @import { Tournament } from "messages" */
import { warning } from "../../challenge/terms.js";
import { goTo } from "../../race/starting.js";
import { server } from "../../shell/server.js";
import { action } from "../../ui/controls.js";
import { lengthInWords, localTime } from "../../ui/dates.js";
import { h, loadStyles } from "../../ui/dom.js";
import { plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";

loadStyles("../../challenge/challenge.css", import.meta.url);

/**
 * The one attempt is never begun without this warning and a tap.
 * @param {Tournament} league
 */
export function playRound(league) {
  const challenge = league.challenge ?? "";
  const play = async () => goTo(await server.ask({ type: "play_challenge", challenge }, "race"));
  const main = { class: "button primary large", "data-key": `play ${challenge}` };
  return [warning(league), action([icon("play"), `Play round ${league.round}`], play, main)];
}

/** @param {Tournament} league */
export function deadlineInWords({ open, closes_at, round }) {
  return open && closes_at ? `Round ${round} closes ${localTime(closes_at)}, your time.` : "";
}

/**
 * Of a large field only the count is known. Its table marks those who are in view.
 * @param {Tournament} league
 */
export function stillToPlay({ open, to_play, standings, excerpt }) {
  if (!open) return null;
  if (!to_play) return ["Everyone has played, or is playing. The round stays open for newcomers."];
  if (excerpt) return [`Still to play: ${plural(to_play, "member")}.`];
  const names = standings.filter((row) => row.to_play).map(({ player }) => player.name);
  return [
    "Still to play: ",
    ...names.flatMap((name, n) => [n > 0 && ", ", h("bdi", {}, name)]),
    ".",
  ];
}

/** @param {Tournament} league */
export function termsInWords({ round_length, drop, rounds, repeat }) {
  return [
    `Each round is open for ${lengthInWords(round_length ?? 0)}.`,
    drop && `The best ${rounds - drop} of ${rounds} ${rounds - drop === 1 ? "counts" : "count"}.`,
    repeat && "A new season follows each one.",
  ]
    .filter(Boolean)
    .join(" ");
}
