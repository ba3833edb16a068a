/** The organiser's part in a stream: the caster's delay, and the links for streaming software. */

/** @import { Followed } from "./followed.js" */
import { server } from "../../shell/server.js";
import { action, field, numberInput } from "../../ui/controls.js";
import { lengthInWords } from "../../ui/dates.js";
import { openDialog } from "../../ui/dialog.js";
import { h, write } from "../../ui/dom.js";
import { publicUrl } from "../../ui/share.js";
import { secretLink } from "./links.js";

const LONGEST_DELAY = 900;

/** @param {Followed} followed */
export async function showCasting(followed) {
  // Another organiser may have replaced the caster's key, which only a reply carries.
  await followed.refresh();
  const { code, casterKey, tournament } = followed;
  const league = tournament.format === "league";
  const link = (/** @type {string} */ query) =>
    publicUrl(`/t/${code}/broadcast${query}${league ? "" : `#key=${casterKey}`}`);
  const about = league
    ? "A league's attempts are secret, so its broadcast shows the standings."
    : "It follows the best table, with every board open. Keep these links from the players.";
  openDialog(
    "Broadcast",
    h("p", {}, about),
    !league && delayForm(followed),
    h("h3", {}, "Whole screen"),
    secretLink("Broadcast link", link("")),
    h("h3", {}, "See-through overlay"),
    h("p", { class: "muted small" }, "Add it to your stream as a browser source of 1920 × 1080."),
    secretLink("Overlay link", link("?overlay")),
  );
}

/** @param {Followed} followed */
function delayForm({ code: tournament, tournament: { caster_delay, settings } }) {
  const limits = { min: 0, max: LONGEST_DELAY, step: "any" };
  const seconds = numberInput({
    ...limits,
    value: caster_delay ?? 0,
  });
  const state = h("p", { class: "note", role: "status" }, delayInWords(caster_delay));
  const set = action("Set the delay", async () => {
    if (!seconds.reportValidity()) return;
    const request = { tournament, delay: seconds.valueAsNumber };
    const reply = await server.ask({ type: "set_caster_delay", ...request }, "tournament");
    write(state, delayInWords(reply.caster_delay));
  });
  seconds.addEventListener("keydown", ({ key }) => key === "Enter" && set.click());
  const limit = settings.time_limit ?? Infinity;
  const hint =
    settings.watch === "open"
      ? "This tournament's boards are open to every spectator, who sees them with no delay."
      : limit <= LONGEST_DELAY
        ? `At ${limit}, which is the time limit, no card is shown while its race is still on.`
        : `Up to ${LONGEST_DELAY}.`;
  return h(
    "div",
    { class: "stack tight" },
    field("Caster's delay, in seconds", seconds, hint),
    h("div", {}, set),
    state,
  );
}

/** @param {number | null | undefined} seconds */
function delayInWords(seconds) {
  return seconds
    ? `The caster is ${lengthInWords(seconds)} behind the players.`
    : "There is no delay. A player who watches the stream could see their rival's cards.";
}
