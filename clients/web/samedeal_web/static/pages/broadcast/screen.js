/** What is always on a broadcast: the event, the round, the clock and the state of the line. */

/** @import { Child } from "../../ui/dom.js" */
import { setTitle } from "../../shell/router.js";
import { server } from "../../shell/server.js";
import { lengthInWords } from "../../ui/dates.js";
import { fill, h, write } from "../../ui/dom.js";
import { redraw } from "../../ui/redraw.js";

/** The most letters of an event's name that fit beside the clock at full size. */
const SHORT = 24;

export class Screen {
  #event = h("bdi", {}, "Same Deal");
  #round = h("p", { class: "cast-round number" });
  #clock = h("div", { class: "cast-clock" });
  #flags = h("p", { class: "cast-flags" });
  #stage = h("div", { class: "cast-stage" });

  /**
   * @param {string | null} overlay Null for the cloth, `boards` for all but it, or else only scores.
   * @param {AbortSignal} signal
   */
  constructor(overlay, signal) {
    const look = overlay === null ? "full" : overlay === "boards" ? "boards" : "scores";
    this.showsBoards = look !== "scores";
    const line = h("p", { class: "cast-line", role: "status" });
    const titles = h("div", {}, h("h1", {}, this.#event), this.#round);
    const header = h("header", {}, titles, this.#clock, h("div", {}, this.#flags, line));
    this.element = h("div", { class: "felt cast", "data-look": look }, header, this.#stage);
    const showLine = () => {
      const lost = server.state !== "online";
      this.element.classList.toggle("lost", lost);
      write(line, !lost ? "" : server.state === "refused" ? "Disconnected" : "Reconnecting…");
    };
    server.addEventListener("state", showLine, { signal });
    showLine();
  }

  /**
   * @param {string} event
   * @param {string} round
   */
  title(event, round) {
    if (event !== this.#event.textContent) setTitle(`${event} · Broadcast`);
    write(this.#event, event);
    this.#event.parentElement?.classList.toggle("long", event.length > SHORT);
    write(this.#round, round);
  }

  /** @param {{ live: boolean, delay: number, keyRefused: boolean }} flags `delay` is in seconds. */
  flag({ live, delay, keyRefused }) {
    redraw(this.#flags, [live, delay, keyRefused], () => [
      keyRefused && h("span", { class: "badge" }, "Caster link not valid"),
      delay > 0
        ? h("span", { class: "badge" }, `${lengthInWords(delay)} delay`)
        : live && h("span", { class: "badge live" }, "Live"),
    ]);
  }

  /**
   * @param {HTMLElement} scene
   * @param {Child} [clock]
   */
  show(scene, clock) {
    if (scene.parentNode === this.#stage) return;
    fill(this.#stage, scene);
    fill(this.#clock, clock);
  }
}
