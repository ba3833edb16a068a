/** How a replayed race went: its graph, and the forecast at the moment that is shown. */

/** @import { Outlooks } from "messages" */
/** @import { Curve } from "../../race/feed.js" */
/** @import { Standing } from "../../race/field.js" */
import { addExpected, forecastPanel } from "../../race/forecast.js";
import { linesOf, scoreGraph } from "../../race/graph.js";
import { follow } from "../../shell/follow.js";
import { server } from "../../shell/server.js";
import { h } from "../../ui/dom.js";

const ASK_AGAIN = 1000;

/**
 * @param {import("./subjects.js").Subject} subject
 * @param {import("./timeline.js").Timeline} timeline
 * @param {() => Standing[]} players Those whose boards are shown.
 * @param {AbortSignal} signal
 */
export function course({ field, forecastOf }, timeline, players, signal) {
  const [graph, forecast] = [scoreGraph(field.mode), forecastPanel(field)];
  /** @type {Outlooks[]} */
  let moments = [];
  /** @type {Map<string, Curve>} */
  const expected = new Map();

  function draw() {
    /** @type {Map<string, Curve>} */
    const curves = new Map();
    for (const [id, frames] of timeline.frames) {
      const scoring = frames.filter(({ score }, seq) => score !== frames[seq - 1]?.score);
      curves.set(
        id,
        scoring.map(({ time, score }) => [time, score]),
      );
    }
    graph.draw(linesOf(players(), curves, expected), timeline.duration);
    point();
  }

  function point() {
    // The graph spans a second at the least.
    graph.point(timeline.time / Math.max(timeline.duration, 1000));
    const ended = timeline.made > 0 && timeline.time >= timeline.duration;
    forecast.show(moments.findLast(({ time }) => ended || time <= timeline.time)?.players);
  }

  if (forecastOf) {
    const ask = async () => {
      const found = await server.ask({ type: "forecasts", race: forecastOf }, "forecasts");
      if (!found.complete) return setTimeout(again, ASK_AGAIN);
      moments = found.moments;
      for (const moment of moments) addExpected(expected, moment);
      draw();
    };
    const again = follow(ask, signal, { failed: () => forecast.element.remove() });
  }

  const title = h("h2", {}, field.size > 1 ? "The lead" : "Score over time");
  const lead = h("section", { class: "panel stack tight" }, title, graph.element);
  return { forecast: forecastOf && forecast.element, graph: lead, draw, point };
}
