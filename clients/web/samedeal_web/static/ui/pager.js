/** Turning the pages of a long list, and searching it. */

/** @import { Excerpt, WindowRequest as Window } from "messages" */
/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { redraw } from "./redraw.js";

const TYPING = 250;

/** The reader's place in a large field. It shows nothing while the server sends every row. */
export class Pager {
  offset = 0;
  search = "";
  #turners = h("div", { class: "grow" });
  #box;
  #turned;

  /**
   * @param {number} size Rows on a page.
   * @param {() => void} turned Told when another page is wanted.
   */
  constructor(size, turned) {
    this.size = size;
    this.#turned = turned;
    let typing = 0;
    const oninput = () => {
      clearTimeout(typing);
      typing = setTimeout(() => this.turn(0, this.#box.value.trim()), TYPING);
    };
    const words = "Find a player";
    const named = { placeholder: words, "aria-label": words, autocomplete: "off" };
    this.#box = h("input", { type: "search", maxlength: 32, ...named, oninput });
    this.element = h("div", { class: "row pager", hidden: true }, this.#box, this.#turners);
  }

  get window() {
    return pageOf(this.size, this.offset, this.search);
  }

  /**
   * @param {number} offset
   * @param {string} [search]
   */
  turn(offset, search = this.search) {
    [this.offset, this.search] = [offset, search];
    if (!search) this.#box.value = "";
    this.#turned();
  }

  /** @param {Excerpt | null | undefined} excerpt */
  show(excerpt) {
    this.element.hidden = !excerpt;
    if (!excerpt) return;
    const { offset, matches: total, page } = excerpt;
    const place = { offset, total, count: page.length, size: this.size };
    redraw(this.#turners, place, () =>
      total
        ? pageTurners(place, (offset) => this.turn(offset))
        : h("p", { class: "muted", role: "status" }, "Nobody has that name."),
    );
  }

  /**
   * The rows to list: the page, and unless searching, those that stay in view.
   * @template Row
   * @param {Row[]} rows
   * @param {Excerpt | null | undefined} excerpt
   * @param {object} [staying]
   * @param {(row: Row) => boolean} [staying.own] The reader's, which stays with its neighbours.
   * @param {(row: Row) => boolean} [staying.kept]
   */
  rows(rows, excerpt, { own = () => false, kept = () => false } = {}) {
    if (!excerpt) return rows;
    const mine = rows.findIndex(own);
    return rows.filter(
      (row, index) =>
        excerpt.page.includes(index) ||
        (!this.search && (kept(row) || (mine >= 0 && Math.abs(index - mine) <= 1))),
    );
  }
}

/**
 * @param {number} limit
 * @returns {Window}
 */
export function pageOf(limit, offset = 0, search = "") {
  return { leaders: 0, limit, offset, search: search || null };
}

/**
 * @param {{ offset: number, count: number, total: number, size: number }} page
 * @param {(offset: number) => void} turn
 */
export function pageTurners({ offset, count, total, size }, turn) {
  const end = offset + count;
  const [first, last, all] = [offset + 1, end, total].map((number) => number.toLocaleString("en"));
  return h(
    "nav",
    { class: "row spread turners", "aria-label": "Pages" },
    turner("Previous page", icon("back"), offset > 0 && (() => turn(Math.max(0, offset - size)))),
    h("span", { class: "muted number", role: "status" }, `${first}–${last} of ${all}`),
    turner("Next page", icon("next"), end < total && (() => turn(end))),
  );
}

/**
 * A round button that keeps the focus when there is nowhere left to go.
 * @param {string} label
 * @param {Child} picture
 * @param {false | (() => void)} go
 */
export function turner(label, picture, go) {
  const state = { "aria-label": label, "data-key": label, "aria-disabled": !go };
  return h(
    "button",
    { type: "button", class: "button round", ...state, onclick: go || null },
    picture,
  );
}
