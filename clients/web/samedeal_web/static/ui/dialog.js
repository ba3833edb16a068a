/** Modal dialogs, on the platform's own element. */

/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { ignoreHeldEnter, shieldTap } from "./shield.js";

/**
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const close = () => dismiss(dialog);
  const dialog = h(
    "dialog",
    { "aria-label": title, onkeydown: ignoreHeldEnter },
    h(
      "header",
      {},
      h("h2", {}, title),
      h(
        "button",
        { class: "button quiet round", "aria-label": "Close", onclick: close },
        icon("close"),
      ),
    ),
    h("div", { class: "stack" }, ...content),
    h("div", { class: "toasts", role: "status" }),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  shieldTap();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {string} verb The words on the button that agrees.
 */
export async function confirmed(title, detail, verb) {
  return (await chosen(title, detail, [["yes", verb]])) !== null;
}

/**
 * Ask a question. Null is the answer of Cancel, and of any other way out.
 * @template {string} const T
 * @param {string} title
 * @param {string} detail
 * @param {[T, string][]} answers Each with the words on its button. The last is the main one.
 * @param {{ wary?: boolean }} [options] With `wary`, Enter cancels.
 * @returns {Promise<T | null>}
 */
export function chosen(title, detail, answers, { wary = false } = {}) {
  const buttons = [["", "Cancel"], ...answers].map(([value, words], index) => {
    const main = index === answers.length;
    const attributes = {
      class: main ? "button primary" : "button",
      autofocus: wary ? index === 0 : main,
      onclick: () => dismiss(dialog, value),
    };
    return h("button", attributes, words);
  });
  const dialog = openDialog(title, h("p", {}, detail), h("div", { class: "row end" }, buttons));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      resolve(answers.find(([value]) => value === dialog.returnValue)?.[0] ?? null);
    });
  });
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {string} [answer]
 */
function dismiss(dialog, answer) {
  dialog.close(answer);
  shieldTap();
}
