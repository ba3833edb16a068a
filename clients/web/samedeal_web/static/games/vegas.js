/** Vegas Klondike. */

/** @import { Layout, Room } from "../board/layout.js" */
/** @import { GameKind, Mode } from "./mode.js" */
import { cardName, RANKS, SUITS, UNKNOWN } from "../board/cards.js";
import { CAPTION, grid, slotsOf } from "../board/layout.js";
import { columnNames, unknown } from "../board/piles.js";

const COLUMNS = columnNames(7);
const FOUNDATIONS = Object.keys(SUITS).map((suit) => `f${suit}`);
const STAKE = 52;
const PAYS = 5;

/** @type {GameKind<import("messages").VegasView>} */
export const vegas = {
  title: "Vegas Klondike",
  modes: {
    "vegas-3": mode(3, "three cards at a time, and you may go through it three times"),
    "vegas-1": mode(1, "one card at a time, and you may go through it once"),
  },
  variant: {
    key: "draw",
    label: "Vegas",
    options: [
      { value: 3, words: "Draw 3", mode: "vegas-3" },
      { value: 1, words: "Draw 1", mode: "vegas-1" },
    ],
  },
  piles({ stock, waste, waste_size, foundations, columns }) {
    const home = (/** @type {string} */ suit) =>
      [...RANKS.slice(0, foundations[suit])].map((rank) => rank + suit);
    return {
      stock: unknown(stock),
      w: [...unknown(waste_size - waste.length), ...waste],
      ...Object.fromEntries(FOUNDATIONS.map((pile) => [pile, home(pile[1])])),
      ...Object.fromEntries(
        columns.map(({ down, up }, n) => [COLUMNS[n], [...unknown(down), ...up]]),
      ),
    };
  },
  passes: ({ pass, passes }) => ({ pass, passes }),
};

/**
 * @param {number} draw
 * @param {string} turning How the stock turns.
 * @returns {Mode}
 */
function mode(draw, turning) {
  return {
    title: `Vegas, draw ${draw}`,
    opening: -STAKE,
    winning: 52 * PAYS - STAKE,
    dollars: true,
    rules: [
      "Build the four foundations by suit, from Ace up to King.",
      "Build the columns downwards, red on black and black on red. Only a King fills an empty column.",
      `The stock turns ${turning}.`,
      "A deal costs $52 and each card on a foundation pays $5. The dollars are pretend: they only keep score.",
    ],
    tips: [
      "Turn up a face-down card before you draw.",
      "Given a choice, turn one up in the column that has the most face down.",
      draw > 1
        ? "Usually play a waste card that fits. Passing one over costs more with each pass."
        : "Play a waste card that fits. The stock does not come round again.",
    ],
    motto: "Pretend dollars",
    narrow: false,
    piles: ["w", ...FOUNDATIONS, ...COLUMNS],
    drawsTo: Array(draw).fill("w"),
    movesRuns: true,
    spentMove: "r",
    layOut(room) {
      const onItsSide = room.width > room.height * 1.15 && room.height < 430 && !room.compact;
      return (onItsSide ? wide : tall)(room, draw > 1);
    },
    score: (piles) => FOUNDATIONS.flatMap((pile) => piles[pile]).length * PAYS - STAKE,
    targets,
    whyNot: ({ pile }, card) => ({
      reason:
        pile[0] === "f"
          ? "drag a card to take it off its foundation"
          : `the ${cardName(card)} has nowhere to go`,
    }),
    finish,
  };
}

/** @type {Mode["targets"]} */
function targets(piles, { pile, index }) {
  if (pile[0] === "f") return [];
  // Going round to the right lets a second tap try the other place where a card fits.
  const start = COLUMNS.indexOf(pile) + 1;
  const round = [...COLUMNS.slice(start), ...COLUMNS.slice(0, start)];
  const alreadyAtFoot = start > 0 && index === 0;
  return ["f", ...round.filter((column) => piles[column].length || !alreadyAtFoot)];
}

/**
 * With nothing face down and nothing buried in the waste, the lowest card left is always on top.
 * @type {Mode["finish"]}
 */
function finish(piles) {
  if (piles.stock.length || piles.w.length > 1) return null;
  const left = ["w", ...COLUMNS].flatMap((pile) => piles[pile].map((card) => ({ pile, card })));
  if (!left.length || left.some(({ card }) => card === UNKNOWN)) return null;
  left.sort((a, b) => RANKS.indexOf(a.card[0]) - RANKS.indexOf(b.card[0]));
  return left.map(({ pile }) => `${pile}>f`);
}

/**
 * @param {Room} room
 * @param {boolean} fanned Whether the waste shows several cards.
 * @returns {Layout}
 */
function tall(room, fanned) {
  const depth = room.compact ? 5.9 : 6.5;
  const { card, gap, top, across, lane, floor, fan } = grid(room, 7, depth, 0.06);
  if (fanned) fan.x = Math.min((card.width + gap) / 2, card.index * 1.45);
  const below = top + card.height + (room.compact ? top : CAPTION + top / 2);
  const slots = {
    stock: { x: lane(0), y: top },
    w: { x: lane(1) - (room.leftHand ? 0 : 2 * fan.x), y: top },
    ...slotsOf(FOUNDATIONS, (n) => ({ x: across(room.leftHand ? 3 + n : n), y: top })),
    ...slotsOf(COLUMNS, (n) => ({ x: across(n), y: below })),
  };
  return { ...card, slots, floor, fan };
}

/**
 * On a phone held sideways the columns get the whole height, and the other piles stand beside them.
 * @type {typeof tall}
 */
function wide(room, fanned) {
  const { card, top, across, lane, floor, fan } = grid(room, 9, 6, 0.06);
  if (fanned) fan.y = card.index * 1.42;
  const slots = {
    stock: { x: lane(0), y: top },
    w: { x: lane(0), y: top + card.height + CAPTION + 4 },
    ...slotsOf(FOUNDATIONS, (n) => ({ x: lane(8), y: top + n * (card.height + top) })),
    ...slotsOf(COLUMNS, (n) => ({ x: across(n + 1), y: top })),
  };
  return { ...card, slots, floor, fan };
}
