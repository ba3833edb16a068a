/** The settings dialog: the player's name, how the table behaves and looks, and their identity. */

import { GAMES } from "../games/index.js";
import { action, field, segmented, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { copyText, publicUrl } from "../ui/share.js";
import { toast } from "../ui/toast.js";
import { nameForm } from "./name.js";
import { prefer, preferences, preferredMode } from "./preferences.js";
import { navigate } from "./router.js";
import { server } from "./server.js";

const DEALS = {
  playable: "Easier: the expert bot wins it without peeking.",
  winnable: "A win exists, but may take luck to find.",
  any: "It may have no win.",
};

/** @type {["autoplay" | "runningTotal" | "leftHand" | "fourColours" | "sound", string, string][]} */
const SWITCHES = [
  ["autoplay", "Autoplay", "A tap plays the obvious move. Off, only a drag moves a card."],
  ["runningTotal", "Running total", "Solo Vegas. Off sets it to $0 with your next game."],
  ["leftHand", "Left hand", "Puts the stock on the left."],
  ["fourColours", "Four colours", "Orange diamonds and blue clubs."],
  ["sound", "Sound", ""],
];

const account = () => import("./account.js");

export function showSettings() {
  openDialog(
    "Settings",
    nameForm(),
    h("a", { href: `/p/${server.me.id}` }, "Your ratings and past races"),
    server.welcome.moderator && h("a", { href: "/moderation" }, "Moderation"),
    SWITCHES.map(([key, label, hint]) =>
      toggle(label, preferences[key], (on) => prefer({ [key]: on }), hint),
    ),
    h(
      "div",
      { class: "columns", style: { "--column": "180px" } },
      Object.values(GAMES).map(variantChoice),
    ),
    dealChoice(),
    segmented(
      "Theme",
      [
        ["auto", "Automatic"],
        ["light", "Light"],
        ["dark", "Dark"],
      ],
      preferences.theme,
      (theme) => prefer({ theme }),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Play as yourself on another device"),
      h(
        "div",
        { class: "stack" },
        h("p", { class: "muted" }, "Open this private link there. Whoever has it can play as you."),
        action("Copy private link", () => copyText(publicUrl(`/#token=${server.welcome.token}`))),
        action("Show its QR code", async () => (await account()).showPrivateCode()),
        privateLinkForm(),
      ),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Your devices and data"),
      h(
        "div",
        { class: "stack" },
        action("Sign out other devices", async () => (await account()).signOutOthers()),
        action("Download your data", async () => (await account()).downloadData()),
        action("Erase yourself", async () => (await account()).eraseMe()),
      ),
    ),
  );
}

/** A site on a home screen has no address bar, and on iOS no link opens in it. */
function privateLinkForm() {
  const input = h("input", { required: true, autocomplete: "off", autocapitalize: "none" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const link = /#token=\S+/.exec(input.value);
    if (link) navigate(`/${link[0]}`);
    else toast("That is not a private link.");
  };
  return h(
    "form",
    { class: "stack tight", onsubmit },
    field("Or paste one from elsewhere", input),
    h("button", { class: "button" }, "Use this link"),
  );
}

/** @param {(typeof GAMES)[keyof GAMES]} game */
export function variantChoice(game) {
  const { key, label, options } = game.variant;
  return segmented(
    label,
    options.map((option) => [option, option.words]),
    options.find(({ mode }) => mode === preferredMode(game)) ?? options[0],
    ({ value }) => prefer({ [key]: value }),
  );
}

export function dealChoice() {
  const about = h("small", { class: "muted" }, DEALS[preferences.deal]);
  const choice = segmented(
    "Deals",
    [
      ["playable", "Playable"],
      ["winnable", "Winnable"],
      ["any", "Any"],
    ],
    preferences.deal,
    (deal) => {
      prefer({ deal, newcomer: false });
      about.textContent = DEALS[deal];
    },
  );
  choice.append(about);
  return choice;
}
