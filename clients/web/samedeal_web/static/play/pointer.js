/** Taps and drags. Cards are found by where they will lie, so a glide never gets in the way. */

/** @import { BoardView } from "../board/board.js" */
/** @import { Point } from "../board/layout.js" */
/** @import { Place } from "../board/piles.js" */
/** @import { Sprite } from "../board/sprite.js" */
/** @import { Hand } from "./hand.js" */
import { topOf } from "../board/piles.js";
import { preferences } from "../shell/preferences.js";

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Point} start
 * @property {Place} place
 * @property {boolean} repeat Whether it is the second half of a double tap.
 * @property {{ sprite: Sprite, from: Point }[] | null} run The cards in the air, once it is a drag.
 */

const DRIFT = 9;
const DOUBLE_TAP = { within: 350, near: 30 };
const ABOVE_ALL = 300;

/** @param {Hand} hand */
export function listenToPointer(hand) {
  const { view } = hand;
  const { element } = view;
  /** @type {Press | null} */
  let press = null;
  let lastTap = { x: 0, y: 0, time: -Infinity };

  /** @param {PointerEvent} event */
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  /** @param {string} [pile] */
  const light = (pile) => {
    element.querySelector(".target")?.classList.remove("target");
    if (pile) view.elementAt(topOf(view.piles, pile)).classList.add("target");
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || press?.run) return;
    const start = pointOf(event);
    const place = placeAt(view, start);
    if (!place) return;
    // With a thumb on each side, the next tap often lands before the last has lifted.
    if (press) tap(press, event.timeStamp);
    const repeat =
      event.timeStamp - lastTap.time < DOUBLE_TAP.within &&
      distance(start, lastTap) < DOUBLE_TAP.near;
    press = { pointer: event.pointerId, start, place, repeat, run: null };
    element.classList.remove("keyed");
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { start, place } = press;
    const point = pointOf(event);
    if (!press.run && distance(point, start) > DRIFT && hand.lifts(place)) {
      press.run = view.sprites[place.pile]
        .slice(place.index)
        .map((sprite) => ({ sprite, from: sprite.at }));
      hold(press, true);
    }
    if (!press.run) return;
    press.run.forEach(({ sprite, from }, index) => {
      sprite.move(
        { x: from.x + point.x - start.x, y: from.y + point.y - start.y },
        ABOVE_ALL + index,
      );
    });
    light(hand.welcoming(place, pilesUnder(view, press.run[0].sprite.at, place.pile)));
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const ended = press;
    press = null;
    light();
    if (ended.run) {
      const targets = pilesUnder(view, ended.run[0].sprite.at, ended.place.pile);
      hand.drop(ended.place, targets, () => hold(ended, false));
    } else if (distance(pointOf(event), ended.start) < view.layout.width) {
      tap(ended, event.timeStamp);
    }
  });

  element.addEventListener("pointercancel", (event) => {
    if (press?.pointer !== event.pointerId) return;
    hold(press, false);
    press = null;
    light();
    view.tidy();
  });

  element.addEventListener("contextmenu", (event) => event.preventDefault());

  /**
   * @param {Press} press
   * @param {number} time
   */
  function tap({ place, start, repeat }, time) {
    if (place.pile === "stock") return hand.draw();
    const onTop = place.index >= 0 && place.index === view.piles[place.pile].length - 1;
    if (repeat || !preferences.autoplay || place.pile === "x" || !(onTop || hand.lifts(place)))
      return;
    lastTap = { ...start, time };
    hand.play(place);
  }
}

/**
 * @param {Press} press
 * @param {boolean} held
 */
function hold({ run }, held) {
  for (const { sprite } of run ?? []) {
    sprite.held = held;
    sprite.element.classList.toggle("held", held);
  }
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @param {BoardView} view
 * @param {Point} point
 * @returns {Place | null}
 */
function placeAt(view, { x, y }) {
  const { width, height, slots } = view.layout;
  const covers = (/** @type {Point} */ at) =>
    x >= at.x - 1 && x <= at.x + width + 1 && y >= at.y && y <= at.y + height;
  for (const pile in slots) {
    const index = view.positions(pile).findLastIndex(covers);
    if (index >= 0 || covers(slots[pile])) return { pile, index };
  }
  return null;
}

/**
 * The piles that a card overlaps, the most overlapped first. A column reaches to the floor.
 * @param {BoardView} view
 * @param {Point} card
 * @param {string} source
 */
function pilesUnder({ layout }, card, source) {
  const { width, height, slots, floor } = layout;
  const overlaps = Object.entries(slots).map(([pile, slot]) => {
    const bottom = pile[0] === "t" ? floor : slot.y + height;
    const across = width - Math.abs(card.x - slot.x);
    const down = Math.min(card.y + height, bottom) - Math.max(card.y, slot.y);
    return { pile, area: Math.max(0, across) * Math.max(0, down) };
  });
  // A card that has barely left its place is being put back.
  const home = overlaps.find(({ pile }) => pile === source)?.area ?? 0;
  if (home > 0.75 * width * height) return [];
  return overlaps
    .filter(({ pile, area }) => area > 0 && pile !== source)
    .sort((a, b) => b.area - a.area)
    .map(({ pile }) => pile);
}
