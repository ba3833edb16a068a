/** The medal at the head of a result, and the wins of two players who keep meeting. */

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/** @param {import("../ui/icons.js").IconName} picture */
export function medal(picture) {
  return h("span", { class: picture === "trophy" ? "medal gold" : "medal" }, icon(picture));
}

/** @param {{ name: string, wins: number }[]} two */
export function tallyLine([one, other]) {
  return h(
    "p",
    { class: "tally" },
    h("span", { class: "sr-only" }, "Wins so far: "),
    h("bdi", { class: "name" }, one.name),
    h("strong", { class: "number" }, `${one.wins} – ${other.wins}`),
    h("bdi", { class: "name" }, other.name),
  );
}
