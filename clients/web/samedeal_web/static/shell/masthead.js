/** The name of the site, the navigation, and the way to the player's own games and settings. */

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
    { class: "button quiet own", href: "/" },
    icon("person"),
    h("span", {}, "Your games"),
  );
  const me = h(
    "button",
    // The settings are a player's, and until the first welcome there is none.
    {
      class: "button quiet me",
      "aria-label": "Settings for you",
      disabled: true,
      onclick: openSettings,
    },
    icon("settings"),
    h("span", {}, "Settings"),
    name,
  );
  const logo = new URL("../icon.svg", import.meta.url).pathname;
  byId("masthead").append(
    h(
      "a",
      { class: "brand", href: "/" },
      h("img", { src: logo, alt: "" }),
      h("span", {}, "Same Deal"),
    ),
    h("nav", { "aria-label": "Site" }, links),
    own,
    me,
  );
  const showName = () => {
    me.disabled = false;
    me.setAttribute("aria-label", `Settings for ${server.me.name}`);
    name.replaceChildren(server.me.name);
    own.setAttribute("href", `/p/${server.me.id}`);
  };
  server.addEventListener("connected", showName);
  server.on("player", showName);
  visits.addEventListener("visit", () => {
    const mine = location.pathname === `/p/${server.me.id}`;
    own.setAttribute("aria-current", mine ? "page" : "false");
    SECTIONS.forEach(([, , , pattern], index) => {
      const current = !mine && pattern.test(location.pathname);
      links[index].setAttribute("aria-current", current ? "page" : "false");
    });
  });
}

export async function openSettings() {
  (await import("./settings.js")).showSettings();
}
