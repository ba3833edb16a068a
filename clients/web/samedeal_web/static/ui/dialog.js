/** Modal dialogs, on the platform's own element. */

/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title },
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
  return dialog;
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {string} verb The words on the button that agrees.
 * @returns {Promise<boolean>}
 */
export function confirmed(title, detail, verb) {
  const answer = (/** @type {string} */ value) => () => dialog.close(value);
  const dialog = openDialog(
    title,
    h("p", {}, detail),
    h(
      "div",
      { class: "row end" },
      h("button", { class: "button", onclick: answer("") }, "Cancel"),
      h("button", { class: "button primary", autofocus: true, onclick: answer("yes") }, verb),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
