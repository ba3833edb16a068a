/** The form for a new tournament. */

/** @import { CreateTournamentRequest } from "messages" */
import { MODES } from "../../games/index.js";
import { preferredMode } from "../../shell/preferences.js";
import { navigate, setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { keep } from "../../shell/storage.js";
import { dropdown, field, numberInput, segmented, toggle } from "../../ui/controls.js";
import { fill, h, write } from "../../ui/dom.js";
import { attempt } from "../../ui/toast.js";
import { lengthsByFormat, spans } from "./lengths.js";
import { FORMATS } from "./words.js";

/** @type {import("../../shell/router.js").Page} */
export function showForm({ root }) {
  setTitle("New tournament");
  /** @type {CreateTournamentRequest} */
  const wanted = { type: "create_tournament", name: "", format: "swiss", mode: preferredMode() };
  /**
   * @template {keyof CreateTournamentRequest} K
   * @param {K} key
   */
  const set = (key) => (/** @type {CreateTournamentRequest[K]} */ value) => {
    wanted[key] = value;
    if (key === "format") fitFormat();
  };

  function fitFormat() {
    write(about, FORMATS[wanted.format].about);
    fill(main, game, limit, lengths[wanted.format].fields);
    // Nobody watches an attempt, and it runs to its time limit.
    watch.hidden = idle.hidden = wanted.format === "league";
  }

  const name = h("input", { required: true, maxlength: 60, placeholder: "Friday night cup" });
  const about = h("p", { class: "muted small" });
  const [main, lengths] = [pairs(), lengthsByFormat()];
  const game = dropdown("Game", titles(MODES), wanted.mode, set("mode"));
  const limit = dropdown(
    "Time for each race",
    [[null, "The game’s usual"], ...spans(LIMITS)],
    null,
    set("time_limit"),
  );
  const idle = dropdown("A race ends if idle for", spans(IDLES), 60, set("idle_limit"));
  const watch = dropdown(
    "Spectators see",
    [
      ["fog", "Cards that all have seen"],
      ["open", "Every card shown"],
      ["sealed", "Scores only"],
    ],
    "fog",
    set("watch"),
  );
  const seats = numberInput({ min: 2, max: 500, value: 500 });
  const start = h("input", { type: "datetime-local", oninput: () => start.setCustomValidity("") });
  const submit = h("button", { class: "button primary large" }, "Create tournament");

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const startsAt = start.value ? new Date(start.value).getTime() : null;
    if (startsAt !== null && startsAt < server.now()) {
      start.setCustomValidity("That time has passed.");
      return void start.reportValidity();
    }
    const request = {
      ...wanted,
      ...lengths[wanted.format].chosen(),
      name: name.value,
      seats: seats.valueAsNumber,
      starts_at: startsAt,
    };
    submit.disabled = true;
    const made = await attempt(() => server.ask(request, "tournament"));
    submit.disabled = false;
    if (!made) return;
    keep(`recovery.${made.tournament}`, made.recovery_key);
    navigate(`/t/${made.tournament}`, { replace: true });
  }

  const form = h(
    "form",
    { class: "panel stack", onsubmit },
    field("Name", name),
    segmented("Format", titles(FORMATS), wanted.format, set("format")),
    about,
    main,
    field("Start at", start, "Leave this empty to start it yourself."),
    toggle("Public", false, set("listed"), "Listed for everyone to enter and watch."),
    toggle("Approve each entry", false, set("approval"), "Players wait until you let them in."),
    h(
      "details",
      {},
      h("summary", {}, "More settings"),
      pairs(
        dropdown(
          "Deals",
          [
            ["playable", "Playable (easier)"],
            ["winnable", "Always winnable"],
            ["any", "Any shuffle"],
          ],
          "winnable",
          set("deal"),
        ),
        dropdown(
          "Undo",
          [
            ["safe", "Until a card is shown"],
            ["free", "Any move"],
            ["off", "None"],
          ],
          "safe",
          set("undo"),
        ),
        watch,
        idle,
        field("Places", seats),
      ),
    ),
    submit,
  );
  fitFormat();
  fill(root, h("div", { class: "page narrow" }, h("h1", {}, "New tournament"), form));
}

const LIMITS = [60, 120, 180, 300, 600, 900, 1800];
const IDLES = [15, 30, 60, 120, 300];

/**
 * @template {string} K
 * @param {Record<K, { title: string }>} table
 * @returns {[K, string][]}
 */
function titles(table) {
  return /** @type {K[]} */ (Object.keys(table)).map((key) => [key, table[key].title]);
}

/** @param {...HTMLElement} fields */
function pairs(...fields) {
  return h("div", { class: "columns", style: { "--column": "220px" } }, fields);
}
