/** Play, pause, speed, single steps and the scrubber. */

/** @import { Timeline } from "./timeline.js" */
import { segmented } from "../../ui/controls.js";
import { every, fill, h, write } from "../../ui/dom.js";
import { formatClock } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";

const TICK = 40;

/**
 * @param {Timeline} timeline
 * @param {(animated: boolean) => void} moved
 * @param {AbortSignal} signal
 */
export function transport(timeline, moved, signal) {
  let [playing, speed, before] = [false, 2, performance.now()];
  const slider = h("input", { type: "range", min: 0, step: 1, "aria-label": "Time" });
  const clock = h("span", { class: "number small muted" });
  const marks = h("div", { class: "marks" });
  const playButton = h("button", {
    class: "button primary round",
    onclick: () => setPlaying(!playing),
  });

  function update(animated = true) {
    slider.max = String(Math.ceil(timeline.duration));
    slider.value = String(timeline.time);
    slider.setAttribute("aria-valuetext", formatClock(timeline.time));
    write(clock, `${formatClock(timeline.time)} / ${formatClock(timeline.duration)}`);
    moved(animated);
  }

  /** @param {boolean} wanted */
  function setPlaying(wanted) {
    if (wanted && timeline.time >= timeline.duration) timeline.seek(0);
    playing = wanted;
    playButton.setAttribute("aria-label", playing ? "Pause" : "Play");
    fill(playButton, icon(playing ? "pause" : "play"));
  }

  /** @param {() => void} change */
  function pauseAnd(change, animated = true) {
    setPlaying(false);
    change();
    update(animated);
  }

  const step = (/** @type {number} */ moves) => () => pauseAnd(() => timeline.step(moves));
  /** @type {Record<string, () => void>} */
  const keys = { ArrowLeft: step(-1), ArrowRight: step(1), " ": () => setPlaying(!playing) };
  const press = (/** @type {KeyboardEvent} */ event) => {
    const taken =
      event.key === " " ? "button, input:not([type=range]), summary" : "input:not([type=range])";
    if (
      !(event.key in keys) ||
      event.altKey ||
      event.metaKey ||
      document.querySelector("dialog[open]")
    )
      return;
    if (document.activeElement?.matches(taken)) return;
    event.preventDefault();
    keys[event.key]();
  };
  const tick = () => {
    const now = performance.now();
    if (playing) {
      timeline.advance((now - before) * speed);
      if (timeline.time >= timeline.duration) setPlaying(false);
      update();
    }
    before = now;
  };
  slider.addEventListener("input", () =>
    pauseAnd(() => timeline.seek(slider.valueAsNumber), false),
  );
  document.addEventListener("keydown", press, { signal });
  every(TICK, tick, signal);
  setPlaying(false);

  const element = h(
    "div",
    { class: "panel transport" },
    h("div", { class: "scrubber" }, marks, slider),
    h(
      "button",
      { class: "button round", "aria-label": "Step back", onclick: step(-1) },
      icon("back"),
    ),
    playButton,
    h(
      "button",
      { class: "button round", "aria-label": "Step forward", onclick: step(1) },
      icon("next"),
    ),
    clock,
    segmented(
      "Speed",
      [
        [1, "1×"],
        [2, "2×"],
        [4, "4×"],
        [8, "8×"],
      ],
      2,
      (chosen) => {
        speed = chosen;
      },
    ),
  );
  return { element, marks, update, pauseAnd, play: () => setPlaying(true) };
}
