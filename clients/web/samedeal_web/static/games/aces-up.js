/** Aces Up. */

/** @import { Layout, Room } from "../board/layout.js" */
/** @import { GameKind, Mode } from "./mode.js" */
import { CAPTION, grid, slotsOf } from "../board/layout.js";
import { columnNames, unknown } from "../board/piles.js";

const COLUMNS = columnNames(4);

/** @type {GameKind<import("messages").AcesUpView>} */
export const acesUp = {
  title: "Aces Up",
  modes: {
    "aces-up": mode(
      "Aces Up",
      "Any top card",
      "Fill it with a card that uncovers a discard, even before an Ace.",
    ),
    "aces-up-strict": mode(
      "Aces Up, strict",
      "Only an Ace",
      "Of two Aces, move the one that uncovers a discard.",
    ),
  },
  variant: {
    key: "strict",
    label: "Empty columns take",
    options: [
      { value: false, words: "Any card", mode: "aces-up" },
      { value: true, words: "Aces", mode: "aces-up-strict" },
    ],
  },
  piles: ({ stock, columns }) => ({
    stock: unknown(stock),
    x: unknown(52 - stock - columns.flat().length),
    ...Object.fromEntries(columns.map((cards, index) => [COLUMNS[index], [...cards]])),
  }),
  passes: () => null,
};

/**
 * @param {string} title
 * @param {string} gaps What may fill one.
 * @param {string} choosing How to choose among those.
 * @returns {Mode}
 */
function mode(title, gaps, choosing) {
  return {
    title,
    opening: 0,
    winning: 48,
    dollars: false,
    rules: [
      "Discard a column's top card when a higher card of its suit is on top of another. Aces are high.",
      `${gaps} may move to an empty column.`,
      "The stock deals four more cards, one to each column.",
      "Each discard scores 1. You win when only the four Aces are left, one in each column.",
    ],
    tips: [
      "Make every discard before you deal. It is seldom worth keeping a card.",
      "Fill an empty column before you deal.",
      choosing,
    ],
    motto: "Discard all 48",
    narrow: true,
    piles: ["x", ...COLUMNS],
    drawsTo: COLUMNS,
    movesRuns: false,
    spentMove: "d",
    layOut: (room) => (room.width > room.height ? wide(room) : tall(room)),
    score: (piles) => piles.x.length,
    targets: () => ["x", ...COLUMNS],
    whyNot: ({ pile }) => ({ move: `x${pile[1]}` }),
    finish: () => null,
  };
}

/**
 * The stock lies at the bottom, under the thumb.
 * @param {Room} room
 * @returns {Layout}
 */
function tall(room) {
  const { card, top, across, lane, fan } = grid(room, 4, 6.3, 0.13);
  const y = room.height - card.height - CAPTION;
  const slots = {
    stock: { x: lane(0), y },
    x: { x: lane(3), y },
    ...slotsOf(COLUMNS, (index) => ({ x: across(index), y: top })),
  };
  return { ...card, slots, floor: y - 4, fan };
}

/** @type {typeof tall} */
function wide(room) {
  const { card, gap, top, across, lane, floor, fan } = grid(room, 6, room.compact ? 3.4 : 5, 0.16);
  const apart = Math.max(0, Math.min(gap, across(0) - 4)) * (room.leftHand ? -1 : 1);
  const slots = {
    stock: { x: Math.round(lane(0) + apart), y: top },
    x: { x: Math.round(lane(5) - apart), y: top },
    ...slotsOf(COLUMNS, (index) => ({ x: across(index + 1), y: top })),
  };
  return { ...card, slots, floor, fan };
}
