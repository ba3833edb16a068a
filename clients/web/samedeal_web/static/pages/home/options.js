/** The settings of a new game, folded away. */

/** @import { Choices } from "../../race/starting.js" */
/** @import { Choices as ChallengeChoices } from "../../challenge/starting.js" */
import { gameOf } from "../../games/index.js";
import { onPreferences, prefer, preferences, preferredMode } from "../../shell/preferences.js";
import { dealChoice, variantChoice } from "../../shell/settings.js";
import { dropdown, field, numberInput, toggle } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";

const HOUR = 3600;
const LONGEST_SEED = 64;

/** @param {AbortSignal} signal */
export function gameOptions(signal) {
  /** @type {Partial<Choices>} */
  const chosen = {};
  const choose = (/** @type {Partial<Choices>} */ choice) => Object.assign(chosen, choice);
  const seats = numberInput({ min: 2, max: 500, value: 2, inputmode: "numeric", required: false });
  // A box of one line would run a layout's piles together, and so make another deal of it.
  const seed = h("textarea", {
    rows: 1,
    maxlength: 3000,
    spellcheck: "false",
    placeholder: "Random",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const kept = h("div", { class: "options" });
  let drawn = "";
  const drawKept = () => {
    // Redrawn only when the settings dialog or the choice of game changes it, to keep the focus.
    const state = [preferredMode(), preferences.deal].join();
    if (state !== drawn && !kept.contains(document.activeElement)) {
      fill(kept, variantChoice(gameOf(preferredMode())), dealChoice());
    }
    drawn = state;
  };
  onPreferences(drawKept, signal);
  drawKept();

  const element = h(
    "details",
    {},
    h("summary", {}, "Game options"),
    h(
      "div",
      { class: "stack" },
      kept,
      h(
        "div",
        { class: "options" },
        field("Seats", seats),
        dropdown(
          "Bot",
          [
            ["easy", "Easy"],
            ["medium", "Medium"],
            ["hard", "Hard"],
            ["expert", "Expert"],
          ],
          preferences.strength,
          (strength) => prefer({ strength }),
        ),
        dropdown(
          "Race clock",
          [
            [null, "Standard"],
            [120, "2 minutes"],
            [300, "5 minutes"],
            [600, "10 minutes"],
            [1200, "20 minutes"],
            [3600, "1 hour"],
          ],
          null,
          (time_limit) => choose({ time_limit }),
        ),
        dropdown(
          "Undo in a race",
          [
            ["safe", "Safe moves"],
            ["free", "Always"],
            ["off", "Never"],
          ],
          "safe",
          (undo) => choose({ undo }),
        ),
        dropdown(
          "Spectators see",
          [
            ["fog", "Fog"],
            ["open", "Open boards"],
            ["sealed", "Scores only"],
          ],
          "fog",
          (watch) => choose({ watch }),
        ),
        dropdown(
          "Challenge lasts",
          [
            [HOUR, "1 hour"],
            [24 * HOUR, "1 day"],
            [3 * 24 * HOUR, "3 days"],
            [7 * 24 * HOUR, "7 days"],
            [30 * 24 * HOUR, "30 days"],
          ],
          preferences.openFor,
          (openFor) => prefer({ openFor }),
        ),
        field("Seed or deck", seed, "Not for a challenge"),
      ),
      toggle("List among the live races", false, (listed) => choose({ listed })),
    ),
  );
  const solo = () => {
    const text = seed.value.replace(/^\n+|\n+$/g, "");
    const isDeck = [...text].length > LONGEST_SEED || text.includes("\n");
    return { mode: preferredMode(), ...(isDeck ? { deck: text } : { seed: text || null }) };
  };
  const race = () => ({
    ...chosen,
    ...solo(),
    seats: seats.valueAsNumber || 2,
  });
  const challenge = () => ({
    mode: preferredMode(),
    time_limit: chosen.time_limit,
    undo: chosen.undo,
  });
  const seatsAreValid = () => {
    element.open ||= !seats.checkValidity();
    return seats.reportValidity();
  };
  return /** @type {{ element: HTMLElement, seatsAreValid(): boolean, solo(): Choices, race(): Choices, challenge(): ChallengeChoices }} */ ({
    element,
    seatsAreValid,
    solo,
    race,
    challenge,
  });
}
