/** The live scores beside the table. Its box never changes size, so the cards stay where they are. */

/** @import { Field, Standing } from "./field.js" */
import { server } from "../shell/server.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, svg, write } from "../ui/dom.js";
import { formatScore, ordinal } from "../ui/format.js";
import { playerName, seatColour } from "../ui/players.js";
import { announce } from "../ui/toast.js";
import { AT_FIRST, shareOfWin } from "./feed.js";
import { statusBadge } from "./labels.js";
import { standingsList } from "./standings.js";

const FEW = 3;
const MOST = 12;

/** @typedef {Field & { spread: Map<number, number> }} LiveField */

/**
 * @param {LiveField} feed
 * @param {AbortSignal} signal
 * @param {object} [options]
 * @param {number} [options.rows] How many the box holds on a phone that is upright.
 * @param {() => string[]} [options.pinned] Who is shown wherever they stand, in place of the leader.
 * @param {() => string} [options.summary] Stands in for the player's place, if not empty.
 */
export function rivals(
  feed,
  signal,
  { rows: height = Math.min(feed.size, FEW), pinned = () => [], summary = () => "" } = {},
) {
  const { mode } = feed;
  const list = h("ol", { class: "rival-rows", "aria-label": "Live scores" });
  const style = { "--rows": String(height) };
  const element = h(
    "section",
    { class: "rivals", style },
    list,
    feed.size > height && field(feed, signal, showAll, summary),
  );
  /** @type {Map<string, ReturnType<typeof row>>} */
  const rows = new Map();
  /** @type {string | undefined} */
  let leader;
  let [room, listing] = [FEW, false];
  const leaders = () => Math.max(AT_FIRST.leaders, Math.min(room, MOST));

  function look() {
    if (!listing && !signal.aborted) feed.look({ leaders: leaders() });
  }

  function showAll() {
    const closed = new AbortController();
    const all = standingsList(feed, "Standings", { links: false, leaders: leaders() });
    listing = true;
    feed.onChange(all.show, closed.signal);
    openDialog("Standings", all.element).addEventListener("close", () => {
      closed.abort();
      listing = false;
      look();
    });
  }

  const draw = () => {
    const { standings } = feed;
    const shown = worthShowing(standings, room, pinned());
    const ahead = shareOfWin(mode, standings[0].score) > 0 ? standings[0] : undefined;
    for (const [id, { element }] of rows) {
      if (shown.some((standing) => standing.id === id)) continue;
      element.remove();
      rows.delete(id);
    }
    shown.forEach((standing, index) => {
      const made = rows.get(standing.id) ?? row(standing);
      rows.set(standing.id, made);
      if (!made.element.parentNode) list.append(made.element);
      made.element.style.setProperty("--at", String(index));
      made.element.style.setProperty("--share", String(shareOfWin(mode, standing.score)));
      made.element.classList.toggle("leading", standing.score === ahead?.score);
      write(made.place, String(standing.place));
      write(made.score, formatScore(mode, standing.score));
      const badge = statusBadge(standing);
      if (made.status.textContent !== (badge?.textContent ?? "")) fill(made.status, badge);
    });
    if (ahead && leader && ahead.id !== leader) {
      // In a crowd the lead changes too often to read out, unless it is the player's own.
      if (ahead.id === server.me.id) announce("You take the lead");
      else if (feed.size <= FEW || leader === server.me.id)
        announce(`${ahead.name} takes the lead`);
    }
    leader = ahead?.id;
  };
  const observer = new ResizeObserver(() => {
    const rowHeight = Number.parseFloat(getComputedStyle(list).getPropertyValue("--row"));
    room = Math.max(2, Math.floor(list.clientHeight / rowHeight) || 2);
    look();
    draw();
  });
  observer.observe(list);
  signal.addEventListener("abort", () => observer.disconnect());
  feed.onChange(draw, signal);
  return element;
}

/** @param {Standing} standing */
function row(standing) {
  const place = h("span", { class: "place number" });
  const score = h("strong", { class: "number" });
  const status = h("span", { class: "status" });
  const bar = h("span", { class: "bar" });
  const style = { "--colour": seatColour(standing.seat) };
  const element = h(
    "li",
    { style, class: standing.recorded ? "recorded" : null },
    place,
    playerName(standing, { link: false }),
    status,
    bar,
    score,
  );
  return { element, place, score, status };
}

/**
 * The player, the leader, whoever is next to catch, and then the best of the rest.
 * @param {Standing[]} standings
 * @param {number} room
 * @param {string[]} pinned
 */
function worthShowing(standings, room, pinned) {
  const mine = Math.max(
    0,
    standings.findIndex(({ id }) => id === server.me.id),
  );
  const first = pinned.map((id) => standings.findIndex((standing) => standing.id === id));
  const wanted = new Set([
    mine,
    ...(first.length ? first : [0]),
    mine - 1,
    mine + 1,
    ...standings.keys(),
  ]);
  const indexes = [...wanted].filter((index) => index in standings).slice(0, room);
  return indexes.sort((a, b) => a - b).map((index) => standings[index]);
}

/**
 * The whole field as a mark for each score, taller where more players are. It opens the full list.
 * @param {LiveField} feed
 * @param {AbortSignal} signal
 * @param {() => void} showAll
 * @param {() => string} summary
 */
function field(feed, signal, showAll, summary) {
  const [others, mine] = [svg("path"), svg("path", { class: "mine" })];
  const place = h("strong", { class: "number" });
  feed.onChange(() => {
    const x = (/** @type {number} */ score) => 1 + 98 * shareOfWin(feed.mode, score);
    const crowds = feed.spread;
    const most = Math.max(...crowds.values());
    others.setAttribute(
      "d",
      [...crowds].map(([score, n]) => `M${x(score)} 10v${-2 - (7 * n) / most}`).join(""),
    );
    if (!feed.me) return;
    mine.setAttribute("d", `M${x(feed.me.score)} 10V0`);
    write(place, summary() || `${ordinal(feed.me.place)} of ${feed.size}`);
  }, signal);

  const chart = svg(
    "svg",
    { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": true },
    others,
    mine,
  );
  return h(
    "button",
    { class: "field-chart", onclick: showAll },
    h("span", { class: "sr-only" }, "All standings: "),
    place,
    chart,
  );
}
