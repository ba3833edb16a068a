/** Draws piles of cards in whatever box it is given. It knows no rules and takes no input. */

/** @import { ModeName, Passes } from "../games/mode.js" */
/** @import { Layout, Point } from "./layout.js" */
/** @import { Piles, Place } from "./piles.js" */
import { MODES, undealt } from "../games/index.js";
import { onPreferences, preferences } from "../shell/preferences.js";
import { h, loadStyles, write } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { cardName, UNKNOWN } from "./cards.js";
import { suitMark } from "./faces.js";
import { positionsIn } from "./layout.js";
import { pileName } from "./piles.js";
import { reassign, Sprite } from "./sprite.js";

loadStyles("./board.css", import.meta.url);

const DETAILED_FROM = 66;

export class BoardView {
  /** @type {Piles} */
  piles;
  /** @type {Record<string, Sprite[]>} */
  sprites = {};
  /** @type {Record<string, HTMLElement>} The outline under each pile. */
  slots = {};
  /** @type {Layout} */
  layout;
  /** @type {Record<string, HTMLElement>} */
  #groups = {};
  /** @type {Passes | null} */
  #passes = null;
  #count = h("span", { class: "stock-count number", "aria-hidden": true });
  #caption = h("span", { class: "stock-caption", "aria-hidden": true });
  #playable;
  #measured = false;

  /**
   * @param {ModeName} mode
   * @param {AbortSignal} signal
   * @param {{ playable?: boolean }} [options]
   */
  constructor(mode, signal, { playable = false } = {}) {
    this.mode = mode;
    this.#playable = playable;
    this.element = h("div", { class: playable ? "board playable" : "board" });
    this.piles = undealt(mode);
    for (const [pile, cards] of Object.entries(this.piles)) {
      this.sprites[pile] = cards.map(() => new Sprite());
      this.slots[pile] = h("div", { class: "slot", "data-pile": pile }, slotMarks(pile));
      this.#groups[pile] = h("div", { role: "group" }, this.slots[pile]);
      this.element.append(this.#groups[pile]);
    }
    this.element.append(this.#count, this.#caption);
    this.layout = this.#measure();
    const resize = () => {
      this.layout = this.#measure();
      this.#draw(false);
    };
    const observer = new ResizeObserver(resize);
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
    onPreferences(resize, signal);
  }

  /**
   * @param {Piles} piles
   * @param {Passes | null} passes
   */
  show(piles, passes, animated = true) {
    const dealing = this.piles.stock.length === 52;
    this.sprites = reassign(this.sprites, piles);
    this.piles = piles;
    this.#passes = passes;
    this.#draw(animated && this.#measured, dealing ? 9 : 14);
  }

  /** Send cards that were let go back to their places. */
  tidy() {
    this.#draw(true, 0);
  }

  /** @param {Place} place */
  elementAt({ pile, index }) {
    return (pile !== "stock" && this.sprites[pile][index]?.element) || this.slots[pile];
  }

  /** @param {string} pile */
  positions(pile) {
    return positionsIn(this.layout, this.piles, pile);
  }

  celebrate() {
    const { clientWidth, clientHeight } = this.element;
    const centre = {
      x: (clientWidth - this.layout.width) / 2,
      y: (clientHeight - this.layout.height) / 2,
    };
    const radius = Math.min(centre.x, centre.y) * 0.9;
    const all = Object.values(this.sprites).flat();
    all.forEach((sprite, index) => {
      const angle = (index / all.length) * 2 * Math.PI;
      const peak = {
        x: centre.x + radius * Math.sin(angle),
        y: centre.y - radius * Math.cos(angle),
      };
      sprite.leap(peak, 250 + (index % 13) * 25);
    });
  }

  #measure() {
    const { clientWidth: width, clientHeight: height, style } = this.element;
    const room = { width, height, leftHand: preferences.leftHand, compact: !this.#playable };
    const layout = MODES[this.mode].layOut(room);
    this.#measured = width > 0;
    style.setProperty("--card-width", `${layout.width}px`);
    style.setProperty("--card-height", `${layout.height}px`);
    style.setProperty("--index", `${layout.index}px`);
    for (const pile in this.slots) put(this.slots[pile], layout.slots[pile]);
    put(this.#count, layout.slots.stock);
    put(this.#caption, layout.slots.stock);
    return layout;
  }

  /** @param {boolean} animated */
  #draw(animated, stagger = 0) {
    let travelling = 0;
    for (const [pile, cards] of Object.entries(this.piles)) {
      const points = this.positions(pile);
      const group = this.#groups[pile];
      const showing =
        pile[0] === "t" ? cards.length : pile === "w" ? MODES[this.mode].drawsTo.length : 1;
      this.sprites[pile].forEach((sprite, index) => {
        const { element } = sprite;
        const depth = cards.length - 1 - index;
        const arrives = element.parentNode !== group;
        if (group.children[index + 1] !== element)
          group.insertBefore(element, group.children[index + 1]);
        sprite.show(cards[index], this.layout.width >= DETAILED_FROM, animated);
        element.classList.toggle("buried", depth > showing);
        element.classList.toggle("fanned", pile === "w" && depth > 0 && this.layout.fan.x > 0);
        element.classList.toggle("discarded", pile === "x");
        const delay = arrives ? Math.min(travelling++ * stagger, 260) : 0;
        if (!sprite.held)
          sprite.move(points[index], index + 1, animated ? { delay, arrives } : null);
        this.#name(
          element,
          cards[index] !== UNKNOWN && depth < showing ? cardName(cards[index]) : null,
        );
      });
      const down = pile[0] === "t" ? cards.filter((card) => card === UNKNOWN).length : 0;
      group.setAttribute("aria-label", `${pileName(pile)}${down ? `, ${down} face down` : ""}`);
      const bare = pile === "x" || (cards.at(-1) ?? UNKNOWN) === UNKNOWN;
      const size = cards.length ? plural(cards.length, "card") : "empty";
      if (pile !== "stock")
        this.#name(this.slots[pile], bare ? `${pileName(pile)}, ${size}` : null);
    }
    this.#drawStock();
  }

  #drawStock() {
    const left = this.piles.stock.length;
    const passes = this.#passes;
    const again = passes && passes.pass < passes.passes && this.piles.w.length > 0;
    const state = left ? "cards" : again ? "recycle" : "spent";
    const pass = passes ? `pass ${passes.pass} of ${passes.passes}` : "";
    const words = {
      cards: plural(left, "card"),
      recycle: "empty, turn the waste over",
      spent: "spent",
    };
    this.slots.stock.dataset.state = state;
    write(this.#count, left && left < 52 ? String(left) : "");
    write(
      this.#caption,
      pass ||
        (left && left < 52 ? `${plural(left / MODES[this.mode].drawsTo.length, "deal")} left` : ""),
    );
    this.#name(this.slots.stock, ["Stock", words[state], pass].filter(Boolean).join(", "));
  }

  /**
   * @param {HTMLElement} element
   * @param {string | null} name Null hides it from screen readers.
   */
  #name(element, name) {
    const named = name !== null && this.piles.stock.length < 52;
    element.setAttribute("aria-hidden", String(!named));
    if (named) {
      element.setAttribute("role", this.#playable ? "button" : "img");
      element.setAttribute("aria-label", name);
      if (this.#playable && !element.hasAttribute("tabindex")) element.tabIndex = -1;
    } else {
      for (const attribute of ["role", "aria-label", "tabindex"])
        element.removeAttribute(attribute);
    }
  }
}

/** @param {string} pile */
function slotMarks(pile) {
  if (pile === "stock") return [icon("restart"), icon("close")];
  if (pile === "x") return [h("span", { class: "slot-caption" }, "Discards")];
  return pile[0] === "f" ? [suitMark(pile[1])] : [];
}

/**
 * @param {HTMLElement} element
 * @param {Point} point
 */
function put(element, { x, y }) {
  element.style.translate = `${x}px ${y}px`;
}
