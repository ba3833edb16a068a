/** A challenge's finished attempts: the standings, and their score lines on one graph. */

/** @import { Ghosts } from "messages" */
/** @import { ChallengeFeed } from "./feed.js" */
import { scoreGraph } from "../race/graph.js";
import { standingsList, swatch } from "../race/standings.js";
import { follow } from "../shell/follow.js";
import { server } from "../shell/server.js";
import { h, write } from "../ui/dom.js";
import { LEADERS } from "./feed.js";

/** The last of the colours is grey, and is shared by everyone from this seat on. */
const GREY = 7;

/**
 * @param {ChallengeFeed} feed
 * @param {AbortSignal} signal
 */
export function standingsPanel(feed, signal) {
  const mark = (/** @type {{ seat: number }} */ { seat }) => swatch({ seat: Math.min(seat, GREY) });
  const list = standingsList(feed, "Standings", { leaders: LEADERS, mark });
  feed.onChange(list.show, signal);
  return h("section", { class: "panel stack tight" }, h("h2", {}, "Standings"), list.element);
}

/**
 * @param {ChallengeFeed} feed
 * @param {AbortSignal} signal
 */
export function graphPanel(feed, signal) {
  const graph = scoreGraph(feed.mode);
  const sample = h("p", { class: "muted small", hidden: true });

  /** @param {Ghosts} heard */
  function draw({ ghosts, total }) {
    const lines = ghosts.map(({ player: { id, name }, points }) => {
      const seat = Math.min(feed.seatOf(id), GREY);
      return { name, seat, curve: points, faint: seat === GREY };
    });
    lines.sort((a, b) => a.seat - b.seat);
    // A little longer than the last point, so that each line is seen to level off.
    graph.draw(lines, 1.05 * Math.max(0, ...lines.map(({ curve }) => curve.at(-1)?.[0] ?? 0)));
    write(
      sample,
      `${lines.length} of ${total.toLocaleString("en")} attempts: the best, and a spread of the rest.`,
    );
    sample.hidden = lines.length >= total;
  }

  const ask = async () =>
    draw(await server.ask({ type: "ghosts", challenge: feed.code }, "ghosts"));
  const again = follow(ask, signal, { failed: () => {} });
  // A crowd's lines are a sample, which one more attempt hardly changes.
  const basis = () => {
    const { excerpt, ranked, mine, standings } = feed.challenge;
    return [excerpt ? standings[0]?.player.id : ranked, Boolean(mine)].join();
  };
  let asked = basis();
  feed.onChange(() => {
    if (asked !== basis()) again();
    asked = basis();
  }, signal);
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, "Score over time"),
    graph.element,
    sample,
  );
}
