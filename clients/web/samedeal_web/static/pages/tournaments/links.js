/** The organiser's private links, and replacing one that has leaked. */

/** @import { Followed } from "./followed.js" */
import { server } from "../../shell/server.js";
import { keep, recall } from "../../shell/storage.js";
import { action } from "../../ui/controls.js";
import { confirmed, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { copyText, publicUrl } from "../../ui/share.js";
import { toast } from "../../ui/toast.js";

const REPLACING = {
  recovery: "The old link stops working, and this device becomes the only organiser.",
  caster: "The old link stops working, and whoever is using it loses sight of the boards at once.",
};

/** @param {Followed} followed */
export async function showLinks(followed) {
  const { code: tournament } = followed;
  // Another organiser may have replaced the caster's key, which only a reply carries.
  await Promise.all([followed.refresh(), inheritRecoveryKey(followed)]);
  const body = h("div", { class: "stack" });

  /** @param {keyof typeof REPLACING} which */
  function replacer(which) {
    const replace = async () => {
      if (!(await confirmed(`Replace the ${which} link?`, REPLACING[which], "Replace"))) return;
      const reply = await server.ask({ type: "replace_key", tournament, which }, "tournament");
      if (reply.recovery_key) keep(`recovery.${tournament}`, reply.recovery_key);
      if (recall(`caster.${tournament}`, "")) keep(`caster.${tournament}`, reply.caster_key);
      draw();
      toast(`The ${which} link is new. The old one no longer works.`);
    };
    const look = { class: "button small", "data-key": which };
    return h("div", {}, action(`Replace the ${which} link`, replace, look));
  }

  function draw() {
    const recovery = recall(`recovery.${tournament}`, "");
    fill(
      body,
      h("h3", {}, "Recovery"),
      h(
        "p",
        { class: "muted small" },
        "Whoever opens it becomes an organiser. Keep it somewhere other than this device.",
      ),
      recovery
        ? secretLink("Recovery link", publicUrl(`/t/${tournament}#organiser=${recovery}`))
        : h("p", { class: "note" }, "It was given out when the tournament was created."),
      replacer("recovery"),
      h("h3", {}, "Caster"),
      h(
        "p",
        { class: "muted small" },
        followed.tournament.format === "league"
          ? "A league's attempts are secret until their round closes, even with this link."
          : "Shows every board open, after any delay that you set. Keep it, and the screen that shows it, away from the players.",
      ),
      secretLink("Caster link", publicUrl(`/t/${tournament}#key=${followed.casterKey}`)),
      replacer("caster"),
    );
  }

  draw();
  openDialog("Private links", body);
}

/**
 * A season that followed by itself has the key of the one before, which this device may have kept.
 * @param {Followed} followed
 */
async function inheritRecoveryKey({ code: tournament, tournament: { repeat, previous } }) {
  if (!repeat || !previous || recall(`recovery.${tournament}`, "")) return;
  const { seasons } = await server.ask({ type: "seasons", tournament }, "seasons");
  const key = seasons.map((season) => recall(`recovery.${season.tournament}`, "")).find(Boolean);
  if (!key) return;
  await server.ask({ type: "recover_tournament", tournament, key }).then(
    () => keep(`recovery.${tournament}`, key),
    () => {},
  );
}

/**
 * @param {string} label
 * @param {string} url
 */
export function secretLink(label, url) {
  const input = h("input", { readonly: true, value: url, "aria-label": label });
  input.addEventListener("focus", () => input.select());
  return h(
    "div",
    { class: "row cup-line" },
    input,
    action([icon("copy"), "Copy"], () => copyText(url)),
  );
}
