/** Score over time, a line for each player. Between two, the gap is shaded for whoever leads. */

/** @import { ModeName } from "../games/mode.js" */
/** @import { Curve } from "./feed.js" */
import { aboutMode } from "../games/index.js";
import { fill, h, svg } from "../ui/dom.js";
import { formatClock, formatScore, plural } from "../ui/format.js";
import { seatColour } from "../ui/players.js";
import { swatch } from "./standings.js";

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {number} seat
 * @property {Curve} curve
 * @property {Curve} [expected] The final score that was forecast, over time.
 * @property {boolean} [faint] A faint one is not named.
 */

const SIZE = 1000;

/** @param {ModeName} mode */
export function scoreGraph(mode) {
  const { opening, winning, dollars } = aboutMode(mode);
  const plot = svg("svg", {
    viewBox: `0 0 ${SIZE} ${SIZE}`,
    preserveAspectRatio: "none",
    role: "img",
  });
  const [scores, times] = ["scores", "times"].map((axis) =>
    h("div", { class: `${axis} number`, "aria-hidden": true }),
  );
  const cursor = svg("path", { class: "cursor" });
  const legend = h("figcaption", { class: "row small" });

  /**
   * @param {Line[]} lines
   * @param {number} elapsed
   */
  function draw(lines, elapsed) {
    const points = lines.flatMap(({ curve, expected = [] }) => [...curve, ...expected]);
    const duration = points.reduce((most, [time]) => Math.max(most, time), Math.max(elapsed, 1000));
    const best = points.reduce((most, [, score]) => Math.max(most, score), opening + 1);
    const notch = dollars ? 20 : 8;
    const range = Math.min(winning - opening, Math.ceil((best - opening) / notch) * notch);
    const x = (/** @type {number} */ time) => Math.round((time / duration) * SIZE);
    const y = (/** @type {number} */ score) =>
      Math.round(SIZE - ((score - opening) / range) * SIZE);
    const steps = (/** @type {Curve} */ curve) =>
      `M0 ${SIZE}${curve.map(([time, score]) => `H${x(time)}V${y(score)}`).join("")}H${SIZE}`;
    const slopes = (/** @type {Curve} */ curve) =>
      `M${curve.map(([time, score]) => `${x(time)} ${y(score)}`).join("L")}H${SIZE}`;
    const path = (
      /** @type {string} */ kind,
      /** @type {Line} */ { seat },
      /** @type {string} */ d,
    ) => svg("path", { class: kind, d, style: { "--colour": seatColour(seat) } });
    const lead = (/** @type {Line} */ line, /** @type {number} */ index) =>
      leads(line.curve, lines[1 - index].curve, duration)
        .map(({ from, to, high, low }) => `M${x(from)} ${y(high)}H${x(to)}V${y(low)}H${x(from)}z`)
        .join("");
    fill(
      plot,
      svg("path", { class: "grid", d: `M0 0H${SIZE}M0 ${SIZE / 2}H${SIZE}M0 ${SIZE}H${SIZE}` }),
      lines.length === 2 && lines.map((line, index) => path("lead", line, lead(line, index))),
      lines
        .map((line) => path(line.faint ? "line faint" : "line", line, steps(line.curve)))
        .reverse(),
      lines.map((line) => line.expected && path("line expected", line, slopes(line.expected))),
      cursor,
    );
    const finals = lines.map(
      ({ name, curve }) => `${name} ${formatScore(mode, curve.at(-1)?.[1] ?? opening)}`,
    );
    plot.setAttribute("aria-label", `Score over time: ${finals.join(", ")}`);
    fill(
      scores,
      [1, 0.5, 0].map((share) => h("span", {}, formatScore(mode, opening + range * share))),
    );
    fill(
      times,
      [0, 0.5, 1].map((share) => h("span", {}, formatClock(duration * share))),
    );
    const faint = lines.filter((line) => line.faint);
    const keys = lines.filter((line) => !line.faint);
    if (faint.length) keys.push({ ...faint[0], name: plural(faint.length, "other") });
    fill(
      legend,
      lines.length > 1 &&
        keys.map((line) =>
          h("span", { class: "player" }, swatch(line), h("bdi", { class: "name" }, line.name)),
        ),
      lines.some(({ expected }) => expected) &&
        h("span", { class: "muted" }, "Dotted: the expected final score"),
    );
  }

  /** @param {number} share How far through the graph a replay is. */
  const point = (share) => cursor.setAttribute("d", `M${Math.round(share * SIZE)} 0V${SIZE}`);

  return { element: h("figure", { class: "graph" }, scores, plot, times, legend), draw, point };
}

/**
 * @param {{ id: string, name: string, seat: number }[]} players
 * @param {Map<string, Curve>} curves
 * @param {Map<string, Curve>} [expected]
 * @returns {Line[]}
 */
export function linesOf(players, curves, expected) {
  return players.flatMap(({ id, name, seat }) => {
    const curve = curves.get(id);
    return curve ? [{ name, seat, curve, expected: expected?.get(id) }] : [];
  });
}

/**
 * The stretches of time in which one curve is above another.
 * @param {Curve} curve
 * @param {Curve} other
 * @param {number} duration
 */
function leads(curve, other, duration) {
  const times = [...curve, ...other].map(([time]) => time).sort((a, b) => a - b);
  return times
    .map((from, index) => {
      const [high, low] = [curve, other].map(
        (points) => points.findLast(([time]) => time <= from)?.[1] ?? 0,
      );
      return { from, to: times[index + 1] ?? duration, high, low };
    })
    .filter(({ high, low }) => high > low);
}
