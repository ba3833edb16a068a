/** Where the piles and cards lie in a box of a given size. Every position is in pixels. */

/** @import { Piles } from "./piles.js" */
import { UNKNOWN } from "./cards.js";

/** @typedef {{ x: number, y: number }} Point */
/**
 * @typedef {object} Layout
 * @property {number} width Of a card.
 * @property {number} height
 * @property {number} index The height of the rank and suit along a card's top edge.
 * @property {Record<string, Point>} slots
 * @property {number} floor How far down a column may reach.
 * @property {Point} fan The step between the cards that show in the waste.
 */
/**
 * A `compact` board is only watched, so it may crowd a long column for the sake of larger cards.
 * @typedef {{ width: number, height: number, leftHand: boolean, compact: boolean }} Room
 */

const RATIO = 1.4;
export const CAPTION = 20;
const WIDEST = 132;

/**
 * @param {Layout} layout
 * @param {Piles} piles
 * @param {string} pile
 * @returns {Point[]}
 */
export function positionsIn(layout, piles, pile) {
  const cards = piles[pile];
  const { x, y } = layout.slots[pile];
  if (pile[0] === "t") return spread(layout, cards, x, y);
  if (pile !== "w") return cards.map(() => ({ x, y }));
  const firstShown = Math.max(0, cards.length - 3);
  return cards.map((_, index) => {
    const steps = Math.max(0, index - firstShown);
    return { x: x + steps * layout.fan.x, y: y + steps * layout.fan.y };
  });
}

/**
 * A column too long for the box closes up its face-down cards first.
 * @param {Layout} layout
 * @param {string[]} cards
 * @param {number} x
 * @param {number} top
 */
function spread({ width, height, index, floor }, cards, x, top) {
  const covered = cards.slice(0, -1);
  const downs = covered.filter((card) => card === UNKNOWN).length;
  const ups = covered.length - downs;
  const [space, roomy] = [floor - top - height, index * 1.42];
  const down = Math.max(width * 0.04, Math.min(width * 0.15, (space - ups * roomy) / (downs || 1)));
  const up = Math.min(roomy, (space - downs * down) / (ups || 1));
  let y = top;
  return cards.map((card) => {
    const point = { x, y: Math.round(y) };
    y += card === UNKNOWN ? down : up;
    return point;
  });
}

/**
 * Equal lanes across the middle of the box, counted from the side of the stock.
 * @param {Room} room
 * @param {number} lanes
 * @param {number} depth The box's height must hold this many card widths.
 * @param {number} spacing The gap between lanes, in card widths.
 */
export function grid(room, lanes, depth, spacing) {
  const fitting = room.width / (lanes + (lanes + 1) * spacing);
  const width = Math.max(8, Math.floor(Math.min(fitting, room.height / depth, WIDEST)));
  const gap = Math.min(width * 0.22, (room.width - lanes * width) / (lanes + 1));
  const margin = (room.width - lanes * width - (lanes - 1) * gap) / 2;
  const across = (/** @type {number} */ lane) => Math.round(margin + lane * (width + gap));
  const lane = (/** @type {number} */ from) => across(room.leftHand ? from : lanes - 1 - from);
  const index = Math.min(width * 0.38, 12 + width * 0.13);
  const card = { width, height: Math.round(width * RATIO), index };
  const top = Math.round(Math.min(gap, room.compact ? 5 : 10));
  return { card, gap, top, across, lane, floor: room.height - 3, fan: { x: 0, y: 0 } };
}

/**
 * @param {string[]} piles
 * @param {(index: number) => Point} at
 */
export function slotsOf(piles, at) {
  return Object.fromEntries(piles.map((pile, index) => [pile, at(index)]));
}
