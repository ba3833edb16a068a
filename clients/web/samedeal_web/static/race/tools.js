/** The buttons under the table: undo, hint, auto-finish, cash in, and solo play's fresh starts. */

import { topOf } from "../board/piles.js";
/** @import { BoardView } from "../board/board.js" */
/** @import { Game } from "../play/game.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Setting } from "./scene.js" */
import { practise } from "../challenge/starting.js";
import { MODES } from "../games/index.js";
import { describe, stepOf } from "../play/moves.js";
import { server } from "../shell/server.js";
import { action } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dollars, formatScore } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { askToEnd, toFinish } from "./ending.js";
import { isTrial } from "./labels.js";
import { playAgain, playSolo, tryAgain } from "./starting.js";

const FINISHING_PACE = 45;

/**
 * @param {Setting} setting
 * @param {Game} game
 * @param {BoardView} view
 * @param {(words: string) => void} say
 */
export function tools({ feed, signal, linger }, game, view, say) {
  const { race, mode, kind, source, settings, challenge, recorded } = feed.race;
  const stake = MODES[mode].dollars && dollars(-MODES[mode].opening);
  const freeToRedeal = feed.solo && kind === "casual";
  const hints = feed.solo && kind !== "challenge";
  let peeks = false;
  const easier = settings.deal === "playable";
  const counts = source === "server" && !(easier && freeToRedeal);
  const assisted = () => peeks || !counts || Boolean(feed.me?.assisted);
  const stuck = () => Boolean(game.board?.stuck && game.settled);

  /**
   * @param {string} title
   * @param {string} deed
   * @param {string} verb
   */
  function acceptsHelp(title, deed, verb) {
    if (recorded) return confirmed(title, `${deed} means that nobody will race your run.`, verb);
    const cost =
      stake && !easier
        ? ` Its ${stake} stake stays on Bankroll, and it wins nothing back there.`
        : "";
    return confirmed(title, `${deed} takes this game off the leaderboards.${cost}`, verb);
  }

  function undo() {
    const asksFirst = () => !assisted() && game.board?.undo_peeks;
    game.wish({
      moves: () => (asksFirst() ? [] : ["undo"]),
      settled: async (move) => {
        if (move) return;
        if (!asksFirst()) return game.askWhyNot("undo");
        if (document.querySelector("dialog[open]")) return;
        const deed = "That move showed a new card, so undoing it";
        peeks = await acceptsHelp("Undo that?", deed, "Undo anyway");
        if (peeks) undo();
      },
    });
  }

  async function hint() {
    if (!assisted() && !(await acceptsHelp("Take a hint?", "A hint", "Show the hint"))) return;
    const { move, winning, seq } = await server.ask({ type: "hint", race }, "hint");
    if (!game.settled || seq !== game.board?.seq) return;
    if (!move) return say("the solver finds no way to a higher score from here");
    const step = stepOf(game.piles, move);
    const places = step
      ? [{ pile: step.from, index: step.index }, topOf(game.piles, step.to)]
      : [topOf(game.piles, "stock")];
    for (const place of places) view.elementAt(place).classList.add("hinted");
    if (!step) view.sprites.stock.at(-1)?.element.classList.add("hinted");
    const outlook = winning ? "This can still be won" : winning === false ? "No win is left" : "";
    say(`Hint: ${describe(game.piles, move)}. ${outlook}`.trim());
  }

  async function autoFinish() {
    while (!signal.aborted && game.board?.status === "playing") {
      const [move] = MODES[mode].finish(game.piles) ?? [];
      if (!move) return;
      game.play(move);
      await new Promise((resolve) => setTimeout(resolve, FINISHING_PACE));
    }
  }

  /** @param {Parameters<typeof askToEnd>[2]} words */
  async function agreesToEnd(words) {
    if (stuck()) return true;
    const answer = await askToEnd(mode, game.piles, words);
    if (answer === "finish") await autoFinish();
    return answer === "end";
  }

  async function cashIn() {
    if (game.board?.status !== "playing") return;
    const verb = `Cash in at ${formatScore(mode, MODES[mode].score(game.piles))}`;
    if (await agreesToEnd({ title: "Cash in?", verb, expected: true })) {
      game.wish({ moves: () => ["finish"] });
    }
  }

  /**
   * @param {string} title
   * @param {string} verb
   * @param {() => Promise<void>} deal
   */
  const redeal = (title, verb, deal) => async () => {
    const { board } = game;
    if (!board) return;
    const halfPlayed = board.status === "playing" && (board.seq > 0 || !game.settled);
    const cost = stake ? `The next deal costs ${stake}.` : "";
    if (halfPlayed && !(await agreesToEnd({ title, verb, cost }))) return;
    await linger(server.ask({ type: "leave", race }).then(deal));
  };
  const restart = isTrial(feed.race)
    ? () => linger(server.ask({ type: "leave", race }).then(() => tryAgain(feed.race)))
    : redeal("Restart this deal?", "End it and restart", () =>
        challenge ? practise(challenge) : playAgain(race),
      );
  const newDeal = redeal("Take a new deal?", "End it and deal", () => playSolo({ mode }));

  const buttons = {
    undo: tool("undo", "Undo", undo, settings.undo !== "off", { repeats: true }),
    hint: tool("bulb", "Hint", hint, hints),
    finish: tool("bolt", "Auto-finish", autoFinish, false),
    restart: tool("restart", "Restart", restart, freeToRedeal),
    newDeal: tool("cards", "New deal", newDeal, freeToRedeal),
    cashIn: tool("flag", "Cash in", cashIn, true),
  };

  function update() {
    const { board } = game;
    const canUndo = !game.settled || Boolean(board?.legal.includes("undo"));
    const finishes = board?.status === "playing" && MODES[mode].finish(game.piles) !== null;
    buttons.finish.hidden = !finishes;
    buttons.hint.hidden = !hints || finishes || stuck();
    buttons.undo.setAttribute("aria-disabled", String(!board || !canUndo));
    for (const ending of [buttons.restart, buttons.newDeal, buttons.cashIn]) {
      ending.setAttribute("aria-disabled", String(!board));
    }
    buttons.finish.classList.add("primary");
    (freeToRedeal ? buttons.newDeal : buttons.cashIn).classList.toggle("primary", stuck());
    if (board && toFinish.delete(race)) queueMicrotask(autoFinish);
  }

  const press = (/** @type {HTMLElement} */ button) => () => button.hidden || button.click();
  return {
    element: h("div", { class: "tools" }, Object.values(buttons)),
    shortcuts: {
      u: undo,
      h: press(buttons.hint),
      a: press(buttons.finish),
      c: press(buttons.cashIn),
    },
    update,
    whenStuck: freeToRedeal
      ? "No moves left. Undo, restart or take a new deal."
      : "No moves left. Cash in your score.",
  };
}

/**
 * @param {IconName} picture
 * @param {string} label
 * @param {() => unknown} task
 * @param {boolean} offered
 * @param {{ repeats?: boolean }} [options]
 */
function tool(picture, label, task, offered, options) {
  return action([icon(picture), h("span", {}, label)], task, { hidden: !offered }, options);
}
