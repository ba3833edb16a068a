/** The faces of the cards. Ranks are strokes rather than type, so they look the same anywhere. */

import { svg } from "../ui/dom.js";
import { RANKS } from "./cards.js";

/** @type {Record<string, string>} Each 10 wide and 14 high, but for the ten. */
const RANK_STROKES = {
  A: "M0 14L5 0l5 14M1.8 9.8h6.4",
  2: "M.8 3.6C1.2-1.2 9.4-1.2 9.2 4C9 7.6 2.4 9.6.8 14h8.8",
  3: "M1 0h8L4.2 5.5C11 4.8 11 14 4.8 14Q1.8 14 .5 11.8",
  4: "M7.6 14V0L0 10.2h10",
  5: "M8.8 0H2l-.8 6.3C4 4.2 9.4 5 9.4 9.5C9.4 14.8 2.5 15 .6 12",
  6: "M7 0Q.8 3 .6 9.6a4.4 4.4 0 1 0 8.8 0a4.4 4.4 0 1 0-8.8 0",
  7: "M.5 0h9l-6 14",
  8: "M5 0a3.7 3.15 0 1 0 0 6.3a4.4 3.85 0 1 1 0 7.7a4.4 3.85 0 1 1 0-7.7A3.7 3.15 0 1 0 5 0",
  9: "M3 14q6.2-3 6.4-9.6a4.4 4.4 0 1 0-8.8 0a4.4 4.4 0 1 0 8.8 0",
  T: "M0 1.8L2.2 0v14M6.2 4.5c0-6 7.3-6 7.3 0v5c0 6-7.3 6-7.3 0z",
  J: "M4 0h4.4v9.8c0 5.6-7.6 5.6-7.6.4",
  Q: "M0 6c0-8 10.4-8 10.4 0v2c0 8-10.4 8-10.4 0zM6 9.8l4.8 4.6",
  K: "M1 0v14M9.4 0L1 8.8M4.2 5.7L9.8 14",
};

/** @type {Record<string, string>} Each in a square of 100. */
const SUIT_SHAPES = {
  S: "M50 2C66 26 94 40 94 61C94 84 64 88 54 69Q55 88 67 97H33Q45 88 46 69C36 88 6 84 6 61C6 40 34 26 50 2Z",
  H: "M50 96C32 73 4 57 4 32C4 4 42-2 50 27C58-2 96 4 96 32C96 57 68 73 50 96Z",
  D: "M50 1Q68 28 90 50Q68 72 50 99Q32 72 10 50Q32 28 50 1Z",
  C: "M37 42A22 22 0 1 1 63 42A22 22 0 1 1 54 69Q55 88 67 97H33Q45 88 46 69A22 22 0 1 1 37 42Z",
};

/** For 2 to 10, the heights of the pips down each side and down the middle, from 0 to 1. */
const PIPS = [
  [[], [0, 1]],
  [[], [0, 0.5, 1]],
  [[0, 1], []],
  [[0, 1], [0.5]],
  [[0, 0.5, 1], []],
  [[0, 0.5, 1], [0.25]],
  [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  [[0, 0.333, 0.667, 1], [0.5]],
  [
    [0, 0.333, 0.667, 1],
    [0.167, 0.833],
  ],
];

/** @type {Record<string, { hair: string, hat: string }>} */
const COURTS = {
  J: {
    hair: "M33 34h34v14q0 6-7 6H40q-7 0-7-6z",
    hat: "M31 35q-3-15 19-16q9 0 14 3Q68 9 81 8q0 13-12 19q2 4 0 8z",
  },
  Q: {
    hair: "M34 31h32q3 15 8 26q-4 9-24 9t-24-9q5-11 8-26z",
    hat: "M35 33l-5-17q9 2 12 8q2-9 8-15q6 6 8 15q3-6 12-8l-5 17z",
  },
  K: {
    hair: "M34 32h32v17Q64 64 50 72Q36 64 34 49z",
    hat: "M33 34l-3-23l11 10l9-14l9 14l11-10l-3 23z",
  },
};

/** @param {string} suit */
export function suitMark(suit, className = "suit") {
  const attributes = { class: className, viewBox: "0 0 100 100", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: SUIT_SHAPES[suit] }));
}

/**
 * @param {string} card
 * @param {boolean} detailed Whether there is room for pips and portraits, or only one large suit.
 */
export function faceOf([rank, suit], detailed) {
  const art = !detailed || rank === "A" ? [pip(suit, 50, 50, 68)] : figure(rank, suit);
  return [
    svg(
      "svg",
      { class: "rank", viewBox: "-1.5 -1.5 17 17", "aria-hidden": true },
      svg("path", { d: RANK_STROKES[rank] }),
    ),
    suitMark(suit),
    suitMark(suit, "suit under"),
    svg("svg", { class: "art", viewBox: "0 0 100 100", "aria-hidden": true }, art),
  ];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function figure(rank, suit) {
  if (rank in COURTS) return portrait(rank, suit);
  const [sides, middle] = PIPS[RANKS.indexOf(rank) - 1];
  const size = sides.length > 3 ? 22 : sides.length > 2 ? 25 : 29;
  const at = (/** @type {number} */ x) => (/** @type {number} */ y) =>
    pip(suit, x, 2 + size / 2 + y * (96 - size), size);
  return [...sides.map(at(24)), ...sides.map(at(76)), ...middle.map(at(50))];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function portrait(rank, suit) {
  const part = (/** @type {string} */ name, /** @type {string} */ d) =>
    svg("path", { class: name, d });
  return [
    svg("rect", { class: "ground", x: 7, y: 1, width: 86, height: 98, rx: 6 }),
    part("robe", "M16 99q0-35 34-37q34 2 34 37z"),
    part("trim", "M31 67q19-10 38 0Q50 84 31 67z"),
    part("hair", COURTS[rank].hair),
    part("skin", "M38 32h24v13a12 13 0 0 1-24 0z"),
    part("features", "M44.5 42v1M55.5 42v1M47 50q3 2 6 0"),
    part("trim", COURTS[rank].hat),
    svg("g", { class: "skin" }, pip(suit, 50, 87, 16)),
  ];
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`;
  return svg("path", { d: SUIT_SHAPES[suit], transform });
}
