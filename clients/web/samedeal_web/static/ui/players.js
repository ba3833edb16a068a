/** A player's name, wherever it is shown. */

import { server } from "../shell/server.js";
import { h } from "./dom.js";

/**
 * The name as text, with a label for a bot and for the reader. A person's links to their profile.
 * @param {{ id: string, name: string, bot?: boolean }} player
 * @param {{ link?: boolean }} [options]
 */
export function playerName({ id, name, bot }, { link = true } = {}) {
  const text = h("bdi", { class: "name" }, name);
  return h(
    "span",
    { class: "player" },
    link && !bot ? h("a", { href: `/p/${encodeURIComponent(id)}`, "data-key": id }, text) : text,
    bot && h("span", { class: "badge" }, "bot"),
    id === server.me.id && h("span", { class: "badge gold" }, "you"),
  );
}

/**
 * A coloured disc with the name's first letter.
 * @param {{ id: string, name: string }} player
 * @param {string} [colour] By default one that the id picks.
 */
export function avatar({ id, name }, colour) {
  const picked = [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  const style = { "--colour": colour ?? seatColour(picked) };
  const initial = [...name][0].toUpperCase();
  return h("span", { class: "avatar", "aria-hidden": true, "data-initial": initial, style });
}

/** @param {number} seat */
export function seatColour(seat) {
  return `var(--seat-${seat % 8})`;
}
