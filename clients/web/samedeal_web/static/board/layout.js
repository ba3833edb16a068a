/** Where the piles and cards lie in a box of a given size. Every position is in pixels. */

/** @import { Mode } from "../ui/format.js" */
/** @import { Piles } from "./piles.js" */
import { UNKNOWN } from "./cards.js";
import { columnsOf, FOUNDATIONS, isVegas } from "./piles.js";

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
/** @typedef {{ width: number, height: number, leftHand: boolean, compact: boolean }} Room */

const RATIO = 1.4;
const CAPTION = 20;
const WIDEST = 132;

/**
 * A `compact` board is only watched, so it may crowd a long column for the sake of larger cards.
 * @param {Mode} mode
 * @param {Room} room
 * @returns {Layout}
 */
export function layOut(mode, room) {
  const sideways = room.width > room.height * (isVegas(mode) ? 1.15 : 1);
  if (!isVegas(mode)) return sideways ? acesUpWide(mode, room) : acesUpTall(mode, room);
  return sideways && room.height < 430 && !room.compact
    ? vegasWide(mode, room)
    : vegasTall(mode, room);
}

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
function grid(room, lanes, depth, spacing) {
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
 * @param {Mode} mode
 * @param {(index: number) => Point} at
 */
function columns(mode, at) {
  return Object.fromEntries(columnsOf(mode).map((pile, index) => [pile, at(index)]));
}

/** @type {typeof layOut} */
function vegasTall(mode, room) {
  const { card, gap, top, across, lane, floor, fan } = grid(
    room,
    7,
    room.compact ? 5.9 : 6.5,
    0.06,
  );
  const fanned = mode === "vegas-3";
  if (fanned) fan.x = Math.min((card.width + gap) / 2, card.index * 1.45);
  const below = top + card.height + (room.compact ? top : CAPTION + top / 2);
  const home = FOUNDATIONS.map((pile, n) => [
    pile,
    { x: across(room.leftHand ? 3 + n : n), y: top },
  ]);
  const slots = {
    stock: { x: lane(0), y: top },
    w: { x: lane(1) - (room.leftHand ? 0 : 2 * fan.x), y: top },
    ...Object.fromEntries(home),
    ...columns(mode, (index) => ({ x: across(index), y: below })),
  };
  return { ...card, slots, floor, fan };
}

/**
 * On a phone held sideways the columns get the whole height, and the other piles stand beside them.
 * @type {typeof layOut}
 */
function vegasWide(mode, room) {
  const { card, top, across, lane, floor, fan } = grid(room, 9, 6, 0.06);
  if (mode === "vegas-3") fan.y = card.index * 1.42;
  const home = FOUNDATIONS.map((pile, n) => [
    pile,
    { x: lane(8), y: top + n * (card.height + top) },
  ]);
  const slots = {
    stock: { x: lane(0), y: top },
    w: { x: lane(0), y: top + card.height + CAPTION + 4 },
    ...Object.fromEntries(home),
    ...columns(mode, (index) => ({ x: across(index + 1), y: top })),
  };
  return { ...card, slots, floor, fan };
}

/**
 * The stock lies at the bottom, under the thumb.
 * @type {typeof layOut}
 */
function acesUpTall(mode, room) {
  const { card, top, across, lane, fan } = grid(room, 4, 6.3, 0.13);
  const y = room.height - card.height - CAPTION;
  const slots = {
    stock: { x: lane(0), y },
    x: { x: lane(3), y },
    ...columns(mode, (index) => ({ x: across(index), y: top })),
  };
  return { ...card, slots, floor: y - 4, fan };
}

/** @type {typeof layOut} */
function acesUpWide(mode, room) {
  const { card, gap, top, across, lane, floor, fan } = grid(room, 6, room.compact ? 3.4 : 5, 0.16);
  const apart = Math.max(0, Math.min(gap, across(0) - 4)) * (room.leftHand ? -1 : 1);
  const slots = {
    stock: { x: Math.round(lane(0) + apart), y: top },
    x: { x: Math.round(lane(5) - apart), y: top },
    ...columns(mode, (index) => ({ x: across(index + 1), y: top })),
  };
  return { ...card, slots, floor, fan };
}
