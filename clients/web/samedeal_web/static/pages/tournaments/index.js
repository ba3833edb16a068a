import { h } from "../../ui/dom.js";

/** @type {import("../../shell/router.js").Page} */
export default function show({ root }) {
  root.append(h("div", { class: "page" }, h("h1", {}, "Tournaments")));
}
