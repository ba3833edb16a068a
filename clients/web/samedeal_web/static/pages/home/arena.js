/** The server's own arena that is running, or else the next. */

/** @import { TournamentSummary } from "messages" */
import { aboutMode } from "../../games/index.js";
import { follow } from "../../shell/follow.js";
import { server } from "../../shell/server.js";
import { lengthInWords, localTime } from "../../ui/dates.js";
import { every, fill, h, write } from "../../ui/dom.js";
import { formatClock, plural } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";

const REFRESH = 60_000;
const HOUR = 3_600_000;

/** @param {TournamentSummary} arena */
const endOf = ({ starts_at, duration }) => (starts_at ?? 0) + (duration ?? 0) * 1000;

/**
 * A server that holds none is asked only once.
 * @param {AbortSignal} signal
 */
export function nextArena(signal) {
  const [name, facts, when] = [h("bdi"), h("small"), h("span", { class: "badge number" })];
  const element = h("a", { class: "panel next-arena", hidden: true });
  fill(element, icon("swords"), h("span", {}, h("strong", {}, name), facts), when);
  /** @type {TournamentSummary[]} */
  let scheduled = [];

  function draw() {
    const now = server.now();
    const arena = scheduled.find((each) => endOf(each) > now);
    element.hidden = !arena;
    if (!arena) return;
    const { tournament, mode, players, duration } = arena;
    const wait = (arena.starts_at ?? 0) - now;
    const start = wait < HOUR ? `Starts in ${formatClock(wait + 999)}` : localTime(now + wait);
    const about = [
      aboutMode(mode).title,
      lengthInWords(duration ?? 0),
      players > 0 && plural(players, "player"),
    ];
    element.href = `/t/${tournament}`;
    write(name, arena.name);
    write(facts, about.filter(Boolean).join(" · "));
    write(when, wait > 0 ? start : `${formatClock(endOf(arena) - now + 999)} left`);
    when.classList.toggle("live", wait <= 0);
  }

  async function ask() {
    ({ scheduled } = await server.ask(
      { type: "tournaments", only_scheduled: true },
      "tournaments",
    ));
    draw();
  }

  const again = follow(ask, signal, { failed: () => {} });
  every(REFRESH, () => scheduled.length > 0 && !document.hidden && again(), signal);
  every(500, draw, signal);
  return element;
}
