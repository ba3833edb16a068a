/** What a tournament's organiser has put in place of a race's result. */

/** @import { Feed } from "./feed.js" */
/** @import { Standing } from "./field.js" */
import { h } from "../ui/dom.js";
import { formatScore } from "../ui/format.js";
import { redraw } from "../ui/redraw.js";

/** @param {Pick<Feed, "standings">} feed */
function overruled({ standings }) {
  return standings.flatMap((row) => (row.ruled ? [{ row, ...row.ruled }] : []));
}

/**
 * The headline of a race that has a ruling, and whether it is one for the reader to cheer.
 * @param {Feed} feed
 */
export function ruledVerdict(feed) {
  const [rulings, { me, race }] = [overruled(feed), feed];
  if (rulings.length === 0) return null;
  if (typeof rulings[0].points !== "number") {
    const own = me?.ruled?.score;
    const headline =
      typeof own === "number"
        ? `Your score is set to ${formatScore(race.mode, own)}`
        : "The organiser changed a score";
    return { headline, triumphant: false };
  }
  const winner = rulings.find(({ points }) => points === 1)?.row;
  const level = rulings[0].points ? "A draw" : "Both lose";
  const outcome = winner ? (winner === me ? "You win" : `${winner.name} wins`) : level;
  return { headline: `${outcome}, by ruling`, triumphant: !!winner && (!me || winner === me) };
}

/**
 * @param {Feed} feed
 * @param {AbortSignal} signal
 */
export function rulingNote(feed, signal) {
  const element = h("div", { class: "note stack tight", role: "status" });
  const score = (/** @type {number} */ value) => formatScore(feed.race.mode, value);
  const whose = (/** @type {Standing} */ row) =>
    row === feed.me ? "your" : [h("bdi", {}, row.name), "’s"];

  function draw() {
    const rulings = overruled(feed);
    if (rulings.length === 0) return null;
    const lines = rulings.flatMap(({ row, score: set, note }, index) => {
      const reason = h("q", {}, h("bdi", {}, note));
      if (typeof set !== "number")
        return index ? [] : h("p", {}, "The organiser set this result: ", reason);
      const change = ` score from ${score(row.score)} to ${score(set)}: `;
      return h("p", {}, "The organiser changed ", whose(row), change, reason);
    });
    const scope =
      "It counts in the tournament. Ratings and leaderboards follow the race as played.";
    return [lines, h("p", {}, scope)];
  }

  const basis = () => overruled(feed).map(({ row, ...ruling }) => [row.id, row.name, ruling]);
  feed.onChange(() => redraw(element, basis(), draw), signal);
  return element;
}
