/** The games that the player left unfinished, to go back to or to give up. */

/** @import { Race } from "messages" */
import { isAttempt } from "../../challenge/addresses.js";
import { MODES } from "../../games/index.js";
import { askToEnd, boardIn, toFinish } from "../../race/ending.js";
import { raceTitle } from "../../race/labels.js";
import { navigate } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { glance, unfinished } from "../../shell/summons.js";
import { action } from "../../ui/controls.js";
import { confirmed } from "../../ui/dialog.js";
import { every, h, write } from "../../ui/dom.js";
import { formatClock, formatScore } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { redraw } from "../../ui/redraw.js";

/** @param {AbortSignal} signal */
export function carryOn(signal) {
  const list = h("ul");
  const element = h(
    "section",
    { class: "panel stack tight carry-on" },
    h("h2", {}, "Carry on"),
    list,
  );
  const draw = () => {
    element.hidden = unfinished.size === 0;
    const races = [...unfinished.values()].reverse();
    redraw(list, races, () => races.map((race) => row(race, signal)));
  };
  server.on("race", draw, signal);
  glance([...unfinished.keys()]).then(draw);
  draw();
  return element;
}

/**
 * @param {Race} race
 * @param {AbortSignal} signal
 */
function row(race, signal) {
  const score = race.players.find(({ id }) => id === server.me.id)?.score ?? 0;
  const kind = race.settings.seats === 1 ? "Solo" : "Race";
  const state =
    race.phase === "lobby" ? "In the lobby" : `${kind} at ${formatScore(race.mode, score)}`;
  return h(
    "li",
    { class: "row" },
    h(
      "a",
      { class: "grow", href: `/r/${race.race}`, "data-key": race.race },
      h("strong", {}, raceTitle(race)),
    ),
    isAttempt(race) ? timeLeft(race, signal) : h("small", {}, state),
    race.kind === "casual" &&
      action(icon("close"), () => giveUp(race, signal), {
        class: "button quiet round",
        "aria-label": `Give up ${raceTitle(race)}`,
      }),
  );
}

/**
 * @param {Race} race
 * @param {AbortSignal} signal
 */
function timeLeft({ ends_at }, signal) {
  const words = h("small", { class: "number" });
  const tick = () => {
    const left = (ends_at ?? 0) - server.now();
    write(words, left > 0 ? `The clock is running: ${formatClock(left + 999)} left` : "Time is up");
  };
  if (ends_at) every(250, tick, signal);
  return words;
}

/**
 * @param {Race} listed
 * @param {AbortSignal} signal
 */
async function giveUp({ race, mode, settings, given }, signal) {
  const board = mode in MODES ? await boardIn(race) : undefined;
  const phase = unfinished.get(race)?.phase;
  if (signal.aborted || !phase) return;
  const [title, verb] = ["Give up this game?", "Give up"];
  const untouched = phase === "lobby" || (settings.seats === 1 && board?.seq === (given ?? 0));
  if (!untouched) {
    const answer = board
      ? await askToEnd(mode, board.piles, { title, verb })
      : await confirmed(title, "That cannot be undone.", verb);
    if (!answer) return;
    if (answer === "finish") {
      toFinish.add(race);
      return navigate(`/r/${race}`);
    }
  }
  await server.ask({ type: "leave", race });
}
