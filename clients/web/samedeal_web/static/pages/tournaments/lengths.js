/** The part of the form for a new tournament that differs by format: how long it all takes. */

/** @import { CreateTournamentRequest } from "messages" */
import { dropdown, field, numberInput, toggle } from "../../ui/controls.js";
import { lengthInWords } from "../../ui/dates.js";

/** @typedef {Partial<CreateTournamentRequest>} Choices */
/** @typedef {{ fields: HTMLElement[], chosen: () => Choices }} Lengths */

const [MINUTE, HOUR, DAY] = [60, 3600, 24 * 3600];
const PAUSES = [0, 10, 30, 60, 120, 300, 900];
const ROUND_LENGTHS = [15 * MINUTE, HOUR, 6 * HOUR, ...[1, 2, 3, 7, 14, 30].map((n) => n * DAY)];
const LEAGUE_PAUSES = [0, 5 * MINUTE, HOUR, 12 * HOUR, DAY];
const DURATIONS = [
  ...[5, 10, 20, 30, 45, 60, 90].map((n) => n * MINUTE),
  ...[2, 3, 6, 12].map((n) => n * HOUR),
];
const ARENA_PAUSES = [0, 5, 10, 15, 30, 60];
/** Long enough to read a result, and to pause from it. */
const ARENA_PAUSE = 5;

/** @returns {Record<CreateTournamentRequest["format"], Lengths>} */
export function lengthsByFormat() {
  const rounds = numberInput({ min: 1, max: 30, value: 5 });
  const roundsField = field("Rounds", rounds);
  const pause = choice("Pause between rounds", spans(PAUSES), 30);
  const inRounds = {
    fields: [roundsField, pause.element],
    chosen: () => ({ rounds: rounds.valueAsNumber, pause: pause.value }),
  };
  return {
    swiss: inRounds,
    series: inRounds,
    knockout: { fields: [pause.element], chosen: () => ({ pause: pause.value }) },
    league: league(rounds, roundsField),
    arena: arena(),
  };
}

/**
 * @param {HTMLInputElement} rounds
 * @param {HTMLElement} roundsField
 * @returns {Lengths}
 */
function league(rounds, roundsField) {
  const length = choice("Each round is open for", inWords(ROUND_LENGTHS), 7 * DAY);
  const pause = choice("Pause between rounds", inWords(LEAGUE_PAUSES), 0);
  const drop = numberInput({ min: 0, max: 4, value: 0 });
  rounds.addEventListener("input", () => {
    drop.max = String(Math.max(0, (rounds.valueAsNumber || 1) - 1));
  });
  let repeat = true;
  return {
    fields: [
      roundsField,
      length.element,
      field("Worst rounds dropped", drop, "So that a missed round need not spoil a season."),
      pause.element,
      toggle("Repeat", repeat, (on) => (repeat = on), "A new season follows, until nobody plays."),
    ],
    chosen: () => ({
      rounds: rounds.valueAsNumber,
      round_length: length.value,
      drop: drop.valueAsNumber,
      pause: pause.value,
      repeat,
    }),
  };
}

/** @returns {Lengths} */
function arena() {
  const duration = choice("Lasts for", inWords(DURATIONS), 30 * MINUTE);
  const pause = choice("Pause between races", spans(ARENA_PAUSES), ARENA_PAUSE);
  return {
    fields: [duration.element, pause.element],
    chosen: () => ({ duration: duration.value, pause: pause.value }),
  };
}

/**
 * @param {string} label
 * @param {[number, string][]} options
 * @param {number} value
 */
function choice(label, options, value) {
  const made = {
    value,
    element: dropdown(label, options, value, (chosen) => {
      made.value = chosen;
    }),
  };
  return made;
}

/**
 * @param {number[]} lengths In seconds.
 * @returns {[number, string][]}
 */
export function spans(lengths) {
  return lengths.map((length) => [length, length < 60 ? `${length} s` : `${length / 60} min`]);
}

/**
 * @param {number[]} lengths In seconds.
 * @returns {[number, string][]}
 */
function inWords(lengths) {
  return lengths.map((length) => [length, length ? lengthInWords(length) : "None"]);
}
