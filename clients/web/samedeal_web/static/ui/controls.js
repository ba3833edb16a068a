/** Form controls, each a real input with its label. */

/** @import { Attributes, Child } from "./dom.js" */
import { h } from "./dom.js";
import { attempt } from "./toast.js";

let groups = 0;

/**
 * A button that ignores presses while its task runs, and shows a refusal as a toast.
 * @param {Child} label
 * @param {() => unknown} task
 * @param {Attributes} [attributes]
 */
export function action(label, task, attributes = {}) {
  const button = h("button", { type: "button", class: "button", ...attributes }, label);
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-busy")) return;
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
