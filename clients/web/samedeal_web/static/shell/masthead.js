/** The name of the site, the navigation, and the player's own button. */

import { byId, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { visits } from "./router.js";
import { server } from "./server.js";

/** @type {[string, string, import("../ui/icons.js").IconName, RegExp][]} */
const SECTIONS = [
  ["/", "Play", "cards", /^\/$/],
  ["/quick", "Quick match", "bolt", /^\/quick/],
  ["/live", "Live", "eye", /^\/(live|tv)/],
  ["/leaderboards", "Leaderboards", "chart", /^\/(leaderboards|p\/)/],
  ["/tournaments", "Tournaments", "trophy", /^\/(tournaments|t\/)/],
];

export function showMasthead() {
  const links = SECTIONS.map(([href, label, picture]) =>
    h("a", { href }, icon(picture), h("span", {}, label)),
  );
  const name = h("bdi", { class: "name" });
  const own = h(
    "a",
    { class: "button quiet round own", href: "/", "aria-label": "Your page" },
    icon("person"),
  );
  const me = h(
    "button",
    // The settings are a player's, and until the first welcome there is none.
    { class: "button quiet me", disabled: true, onclick: openSettings },
    h("span", { class: "sr-only" }, "Settings for "),
    name,
    icon("settings"),
  );
  const logo = new URL("../icon.svg", import.meta.url).pathname;
  byId("masthead").append(
    h("a", { class: "brand", href: "/" }, h("img", { src: logo, alt: "" }), "Same Deal"),
    h("nav", { "aria-label": "Site" }, links),
    own,
    me,
  );
  const showName = () => {
    me.disabled = false;
    name.replaceChildren(server.me.name);
    own.setAttribute("href", `/p/${server.me.id}`);
  };
  server.addEventListener("connected", showName);
  server.on("player", showName);
  visits.addEventListener("visit", () => {
    SECTIONS.forEach(([, , , pattern], index) => {
      links[index].setAttribute("aria-current", pattern.test(location.pathname) ? "page" : "false");
    });
  });
}

export async function openSettings() {
  (await import("./settings.js")).showSettings();
}
