/** One of a board's 52 cards on the screen. Its state changes at once; animation only follows. */

/** @import { Point } from "./layout.js" */
import { h } from "../ui/dom.js";
import { FOGGED, isKnown, UNKNOWN } from "./cards.js";
import { faceOf } from "./faces.js";

const GLIDE = { duration: 230, easing: "cubic-bezier(0.2, 0.8, 0.25, 1)" };
const IN_THE_AIR = 100;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Sprite {
  element = h("div", { class: "card down" });
  card = UNKNOWN;
  /** Where it lies, or is gliding to. */
  at = { x: 0, y: 0 };
  /** While a finger has it, the board leaves it alone. */
  held = false;
  #drawn = "";
  /** @type {Animation | null} */
  #glide = null;

  /**
   * @param {string} card
   * @param {boolean} detailed
   * @param {boolean} animated
   */
  show(card, detailed, animated) {
    const { element } = this;
    if (isKnown(card) && this.#drawn !== card + detailed) {
      this.#drawn = card + detailed;
      element.dataset.suit = card[1];
      element.replaceChildren(...faceOf(card, detailed));
    }
    if (animated && (card === UNKNOWN) !== (this.card === UNKNOWN)) {
      this.#animate({ scale: ["1 1", "0 1.06", "1 1"] }, { duration: 180 });
    }
    this.card = card;
    element.classList.toggle("down", card === UNKNOWN);
    element.classList.toggle("fogged", card === FOGGED);
  }

  /**
   * @param {Point} to
   * @param {number} layer
   * @param {{ delay: number, arrives: boolean } | null} [glide] Left out, it is there at once.
   */
  move(to, layer, glide) {
    const { style } = this.element;
    const moved = to.x !== this.at.x || to.y !== this.at.y;
    const flying = this.#glide?.playState === "running";
    const from = moved && flying ? getComputedStyle(this.element).translate : style.translate;
    // A column that only closes up must stay under the cards that are landing on it.
    const flies = flying || glide?.arrives || Number(style.zIndex) > IN_THE_AIR;
    this.at = to;
    style.translate = `${to.x}px ${to.y}px`;
    style.zIndex = String(layer);
    if (!glide || moved) this.#glide?.cancel();
    if (!glide || !moved) return;
    const height = layer + (flies ? IN_THE_AIR : 0);
    const frames = { translate: [from, style.translate], zIndex: [height, height] };
    this.#glide = this.#animate(frames, { ...GLIDE, delay: glide.delay, fill: "backwards" });
  }

  shake() {
    this.#animate(
      { transform: [0, -5, 5, -3, 0].map((x) => `translateX(${x}px)`) },
      { duration: 260 },
    );
  }

  /**
   * Leap from the table in celebration, and land again.
   * @param {Point} peak
   * @param {number} delay
   */
  leap(peak, delay) {
    const home = this.element.style.translate;
    const translate = [home, `${peak.x}px ${peak.y}px`, home];
    const frames = { translate, rotate: ["0turn", "0.5turn", "1turn"], easing: "ease-in-out" };
    this.#animate(frames, { duration: 1100, delay });
  }

  /**
   * @param {PropertyIndexedKeyframes} frames
   * @param {KeyframeAnimationOptions} timing
   */
  #animate(frames, timing) {
    return stillness.matches || document.hidden ? null : this.element.animate(frames, timing);
  }
}

/**
 * Give each card of a new position a sprite of the old one, so that it is seen to travel there.
 * @param {Record<string, Sprite[]>} before
 * @param {Record<string, string[]>} piles
 */
export function reassign(before, piles) {
  /** @type {Record<string, Sprite[]>} */
  const after = {};
  /** @type {Sprite[]} */
  const loose = [];
  for (const [pile, cards] of Object.entries(piles)) {
    const differs = before[pile].findIndex(({ card }, index) => {
      const wanted = cards[index];
      return wanted === undefined || (isKnown(card) && isKnown(wanted) && card !== wanted);
    });
    after[pile] = differs < 0 ? [...before[pile]] : before[pile].slice(0, differs);
    loose.push(...before[pile].slice(after[pile].length));
  }
  const wanting = Object.entries(piles).flatMap(([pile, cards]) =>
    cards.map((card, index) => ({ pile, index, card })).slice(after[pile].length),
  );
  for (const { pile, index, card } of wanting) {
    const same = isKnown(card) ? loose.findIndex((sprite) => sprite.card === card) : -1;
    if (same >= 0) [after[pile][index]] = loose.splice(same, 1);
  }
  for (const { pile, index } of wanting) after[pile][index] ??= loose.pop() ?? new Sprite();
  return after;
}
