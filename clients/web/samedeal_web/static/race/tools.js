/** The buttons under the table: undo, hint, auto-finish, cash in, and solo play's fresh starts. */

import { topOf } from "../board/piles.js";
/** @import { BoardView } from "../board/board.js" */
/** @import { Game } from "../play/game.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @import { Setting } from "./scene.js" */
import { gameOf, MODES } from "../games/index.js";
import { describe, stepOf } from "../play/moves.js";
import { preferredMode } from "../shell/preferences.js";
import { server } from "../shell/server.js";
import { action } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { formatScore } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { playAgain, playSolo } from "./starting.js";

const FINISHING_PACE = 45;

/**
 * @param {Setting} setting
 * @param {Game} game
 * @param {BoardView} view
 * @param {(words: string) => void} say
 */
export function tools({ feed, signal, linger }, game, view, say) {
  const { race, mode, kind, source, settings } = feed.race;
  const preferredAtFirst = preferredMode(gameOf(mode));
  const freeToRedeal = feed.solo && kind === "casual";
  let assisted = source !== "server" || Boolean(feed.me?.assisted);

  /**
   * @param {string} title
   * @param {string} deed
   * @param {string} verb
   */
  async function acceptsHelp(title, deed, verb) {
    assisted ||= await confirmed(title, `${deed} takes this game off the leaderboards.`, verb);
    return assisted;
  }

  function undo() {
    const asksFirst = () => !assisted && game.board?.undo_peeks;
    game.wish({
      moves: () => (asksFirst() ? [] : ["undo"]),
      settled: async (move) => {
        if (move) return;
        if (!asksFirst()) return game.askWhyNot("undo");
        if (document.querySelector("dialog[open]")) return;
        if (
          await acceptsHelp(
            "Undo that?",
            "That move showed a new card, so undoing it",
            "Undo anyway",
          )
        )
          undo();
      },
    });
  }

  async function hint() {
    if (!assisted && !(await acceptsHelp("Take a hint?", "A hint", "Show the hint"))) return;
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

  async function cashIn() {
    if (game.board?.status !== "playing") return;
    const score = formatScore(mode, MODES[mode].score(game.piles));
    const detail = `Your game ends at ${score}, and that cannot be undone.`;
    const sure = game.board?.stuck || (await confirmed("Cash in?", detail, `Cash in at ${score}`));
    if (sure) game.wish({ moves: () => ["finish"] });
  }

  /** @param {() => Promise<void>} next */
  const afterLeaving = (next) => () => linger(server.ask({ type: "leave", race }).then(next));

  function newDeal() {
    const preferred = preferredMode(gameOf(mode));
    return playSolo({ mode: preferred === preferredAtFirst ? mode : preferred });
  }

  const buttons = {
    undo: tool("undo", "Undo", undo, settings.undo !== "off"),
    hint: tool("bulb", "Hint", hint, feed.solo),
    finish: tool("bolt", "Auto-finish", autoFinish, false),
    restart: tool(
      "restart",
      "Restart",
      afterLeaving(() => playAgain(race)),
      freeToRedeal,
    ),
    newDeal: tool("cards", "New deal", afterLeaving(newDeal), freeToRedeal),
    cashIn: tool("flag", "Cash in", cashIn, true),
  };

  function update() {
    const { board } = game;
    const stuck = Boolean(board?.stuck && game.settled);
    const canUndo = !game.settled || Boolean(board?.legal.includes("undo"));
    const finishes = board?.status === "playing" && MODES[mode].finish(game.piles) !== null;
    buttons.finish.hidden = !finishes;
    buttons.hint.hidden = !feed.solo || finishes;
    buttons.undo.setAttribute("aria-disabled", String(!board || !canUndo));
    buttons.cashIn.setAttribute("aria-disabled", String(!board));
    buttons.finish.classList.add("primary");
    (freeToRedeal ? buttons.newDeal : buttons.cashIn).classList.toggle("primary", stuck);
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
 */
function tool(picture, label, task, offered) {
  return action([icon(picture), h("span", {}, label)], task, { hidden: !offered });
}
