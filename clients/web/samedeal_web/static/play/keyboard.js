/** The table by keyboard and by screen reader. The board is one tab stop, with a cursor in it. */

/** @import { Place } from "../board/piles.js" */
/** @import { Hand } from "./hand.js" */
import { cardName } from "../board/cards.js";
import { topOf } from "../board/piles.js";
import { preferences } from "../shell/preferences.js";
import { announce } from "../ui/toast.js";

export class Keyboard {
  /** @type {Place} */
  #cursor = { pile: "stock", index: -1 };
  /** @type {(Place & { card: string }) | null} The card that has been picked up. */
  #chosen = null;
  #hand;
  #view;

  /**
   * @param {Hand} hand
   * @param {Record<string, () => void>} shortcuts More keys, by their lower-case letter.
   * @param {AbortSignal} signal
   */
  constructor(hand, shortcuts, signal) {
    this.#hand = hand;
    this.#view = hand.view;
    const press = (/** @type {KeyboardEvent} */ event) => {
      const undo = (event.ctrlKey || event.metaKey) && event.key === "z";
      if (!undo && (event.ctrlKey || event.metaKey || event.altKey)) return;
      if (document.querySelector("dialog[open]")) return;
      if (event.key === "Tab") this.#view.element.classList.add("keyed");
      const key = undo ? "u" : event.key.toLowerCase();
      const deed = shortcuts[key] ?? this.#meaningOf(key);
      if (!deed) return;
      event.preventDefault();
      // A key that is held down must not run through the stock, or play the card beneath.
      if (!event.repeat || key.startsWith("arrow")) deed();
    };
    document.addEventListener("keydown", press, { signal });
    // A screen reader clicks with no pointer.
    this.#view.element.addEventListener("click", (event) => {
      const place = event.detail === 0 && this.#placeOf(event.target);
      if (place) this.#use(place, preferences.autoplay);
    });
  }

  /**
   * Redraw the board. A card that changes piles loses the focus, so it is put back on the cursor.
   * @param {() => void} draw
   */
  keepingFocus(draw) {
    const focused = this.#view.element.contains(document.activeElement);
    const { pile, index } = this.#cursor;
    const onTop = index >= this.#view.piles[pile].length - 1;
    draw();
    const { piles } = this.#view;
    if (onTop || !piles[pile][index]) this.#cursor = topOf(piles, pile);
    const chosen = this.#chosen;
    if (chosen && piles[chosen.pile][chosen.index] !== chosen.card) this.#choose(null);
    this.#mark(focused);
  }

  /** @param {string} key */
  #meaningOf(key) {
    const { piles, element } = this.#view;
    const { pile, index } = this.#cursor;
    const direct = { d: "stock", w: "w", x: "x", f: "fS" }[key] ?? `t${key}`;
    if (direct in piles) {
      const carriesOnly = key === "f" || key === "x";
      return () => {
        if (carriesOnly && !this.#chosen && this.#hand.lifts(this.#cursor)) {
          this.#hand.drop(this.#cursor, [direct]);
        } else if (!carriesOnly || this.#chosen) {
          this.#use(topOf(piles, direct), preferences.autoplay);
        }
      };
    }
    if (key === "arrowleft" || key === "arrowright")
      return () => this.#step(key === "arrowleft" ? -1 : 1);
    if (key === "arrowup" || key === "arrowdown") {
      const next = { pile, index: index + (key === "arrowup" ? -1 : 1) };
      return () => this.#go(pile[0] === "t" && piles[pile][next.index] ? next : this.#cursor);
    }
    if (key === "escape") return () => this.#choose(null);
    const onButton = document.activeElement?.matches("a, button");
    if (onButton && !element.contains(document.activeElement)) return null;
    if (key === "enter") return () => this.#use(this.#cursor, preferences.autoplay);
    return key === " " ? () => this.#use(this.#cursor, false) : null;
  }

  /**
   * @param {Place} place
   * @param {boolean} obvious Whether to play the card's obvious move, rather than pick it up.
   */
  #use(place, obvious) {
    const chosen = this.#chosen;
    this.#go(place);
    this.#choose(null);
    if (chosen?.pile === place.pile) announce("Put back");
    else if (chosen) this.#hand.drop(chosen, [place.pile]);
    else if (place.pile === "stock") this.#hand.draw();
    else if (place.pile === "x" || place.index < 0) return;
    else if (obvious && place.pile[0] !== "f") this.#hand.play(place);
    else if (this.#hand.lifts(place)) this.#choose(place);
  }

  /** @param {Place | null} place */
  #choose(place) {
    const { element, piles, sprites } = this.#view;
    for (const card of element.querySelectorAll(".chosen")) card.classList.remove("chosen");
    this.#chosen = place && { ...place, card: piles[place.pile][place.index] };
    if (!this.#chosen) return;
    const { pile, index, card } = this.#chosen;
    for (const sprite of sprites[pile].slice(index)) sprite.element.classList.add("chosen");
    announce(`Picked up the ${cardName(card)}. Choose a pile.`);
  }

  /** @param {number} direction Through the piles in reading order, and round again. */
  #step(direction) {
    const { slots } = this.#view.layout;
    const order = Object.keys(slots).sort(
      (a, b) => slots[a].y - slots[b].y || slots[a].x - slots[b].x,
    );
    const next = (order.indexOf(this.#cursor.pile) + direction + order.length) % order.length;
    this.#go(topOf(this.#view.piles, order[next]));
  }

  /** @param {Place} place */
  #go(place) {
    this.#cursor = place;
    this.#view.element.classList.add("keyed");
    this.#mark(true);
  }

  /** @param {boolean} focus */
  #mark(focus) {
    const view = this.#view;
    const named = [view.elementAt(this.#cursor), view.slots[this.#cursor.pile]];
    const stop = named.find((element) => element.hasAttribute("role"));
    view.element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    stop?.setAttribute("tabindex", "0");
    if (focus) stop?.focus({ preventScroll: true });
  }

  /** @param {EventTarget | null} target */
  #placeOf(target) {
    const { sprites, slots, piles } = this.#view;
    for (const pile in sprites) {
      const index = sprites[pile].findIndex(({ element }) => element === target);
      if (index >= 0) return { pile, index };
      if (slots[pile] === target) return topOf(piles, pile);
    }
    return null;
  }
}
