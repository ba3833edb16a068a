/** Form controls, each a real input with its label. */

/** @import { Attributes, Child } from "./dom.js" */
import { h } from "./dom.js";
import { DOUBLE_TAP, ignoreHeldEnter, shieldTap } from "./shield.js";
import { attempt } from "./toast.js";

let groups = 0;

/** The last press of an action by key. A button that is drawn afresh inherits the focus. */
let keyed = { key: /** @type {unknown} */ (null), time: -Infinity };

/**
 * A button that acts once for a double tap, ignores presses while its task runs, and shows a
 * refusal as a toast.
 * @param {Child} label
 * @param {() => unknown} task
 * @param {Attributes} [attributes]
 * @param {{ repeats?: boolean }} [options] `repeats` is for one that is meant to be tapped quickly.
 */
export function action(label, task, attributes = {}, { repeats = false } = {}) {
  const button = h("button", { type: "button", class: "button", ...attributes }, label);
  const key = attributes["data-key"];
  if (!repeats) button.addEventListener("keydown", ignoreHeldEnter);
  button.addEventListener("click", async ({ detail }) => {
    if (!repeats) shieldTap();
    if (button.hasAttribute("aria-busy")) return;
    if (!repeats && key && detail === 0) {
      if (key === keyed.key && performance.now() - keyed.time < DOUBLE_TAP) return;
      keyed = { key, time: performance.now() };
    }
    button.setAttribute("aria-busy", "true");
    await attempt(task).finally(() => button.removeAttribute("aria-busy"));
  });
  return button;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(label, control, hint) {
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    control,
    hint && h("small", {}, hint),
  );
}

/**
 * A box for a number. A browser takes `1.000` for 1, so that is refused.
 * @param {Record<string, string | number | boolean>} attributes
 */
export function numberInput(attributes) {
  const input = h("input", { type: "number", required: true, ...attributes });
  const judge = () => {
    const grouped = /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(input.value);
    input.setCustomValidity(grouped ? "Write it with no thousands separator." : "");
  };
  input.addEventListener("input", judge);
  return input;
}

/**
 * One choice among a few, all in view.
 * @template const T
 * @param {string} label
 * @param {[T, string][]} options Each value with its words.
 * @param {NoInfer<T>} chosen
 * @param {(value: T) => void} choose
 */
export function segmented(label, options, chosen, choose) {
  const name = `choice-${groups++}`;
  const radios = options.map(([value, words]) => {
    const onchange = () => choose(value);
    const radio = h("input", { type: "radio", name, checked: value === chosen, onchange });
    return h("label", {}, radio, h("span", {}, words));
  });
  return h("fieldset", { class: "segmented" }, h("legend", {}, label), h("div", {}, radios));
}

/**
 * One choice among many, folded away.
 * @template const T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {NoInfer<T>} chosen
 * @param {(value: T) => void} choose
 */
export function dropdown(label, options, chosen, choose) {
  const select = h(
    "select",
    {},
    options.map(([value, words]) => h("option", { selected: value === chosen }, words)),
  );
  select.addEventListener("change", () => choose(options[select.selectedIndex][0]));
  return field(label, select);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean) => void} change
 * @param {string} [hint]
 */
export function toggle(label, checked, change, hint) {
  const box = h("input", { type: "checkbox", role: "switch", checked, "data-key": label });
  box.addEventListener("change", () => change(box.checked));
  return h("label", { class: "toggle" }, h("span", {}, label, hint && h("small", {}, hint)), box);
}
