/** What a tap, a drop or a key means: each becomes a wish, granted in order by the game. */

import { UNKNOWN } from "../board/cards.js";
/** @import { BoardView } from "../board/board.js" */
/** @import { Place } from "../board/piles.js" */
/** @import { Game } from "./game.js" */
import { MODES } from "../games/index.js";
import { lifts, moveTo, obviousMoves } from "./moves.js";

export class Hand {
  #game;
  #say;

  /**
   * @param {Game} game
   * @param {BoardView} view
   * @param {(reason: string) => void} say Tells the player why nothing happened.
   */
  constructor(game, view, say) {
    this.#game = game;
    this.view = view;
    this.#say = say;
  }

  /** @param {Place} place */
  lifts(place) {
    const { board, mode, piles } = this.#game;
    return board?.status === "playing" && lifts(mode, piles, place);
  }

  draw() {
    const game = this.#game;
    game.wish({
      moves: () => ["d", "r"],
      settled: (move) => move || game.askWhyNot(MODES[game.mode].spentMove),
    });
  }

  /**
   * Play the obvious move of a card, which may be one that is still turning up.
   * @param {Place} place
   */
  play(place) {
    const game = this.#game;
    const stillThere = this.#remember(place);
    game.wish({
      moves: () => (stillThere() ? obviousMoves(game.mode, game.piles, place) : []),
      settled: (move) => {
        if (move || !stillThere()) return;
        const run = this.view.sprites[place.pile].slice(place.index);
        for (const sprite of run) sprite.shake();
        const why = MODES[game.mode].whyNot(place, run[0].card);
        if ("move" in why) game.askWhyNot(why.move);
        else this.#say(why.reason);
      },
    });
  }

  /**
   * Put a card, and those on it, on the first of some piles that takes it.
   * @param {Place} place
   * @param {string[]} targets
   * @param {() => void} [letGo] Called just before the cards go there, or back.
   */
  drop(place, targets, letGo) {
    const game = this.#game;
    const stillThere = this.#remember(place);
    const moves = () =>
      stillThere()
        ? targets.flatMap((pile) => moveTo(game.mode, game.piles, place, pile) ?? [])
        : [];
    game.wish({
      moves,
      settled: (move) => {
        letGo?.();
        if (move) return;
        this.view.tidy();
        const [wanted] = moves();
        if (wanted) game.askWhyNot(wanted);
        else if (targets[0]?.[0] === "f" && place.pile[0] === "t")
          this.#say("cards go home one at a time");
        else if (targets[0] === "w" || targets[0] === "stock")
          this.#say("no card can be put there");
      },
    });
  }

  /**
   * The first of some piles that is known to take a card.
   * @param {Place} place
   * @param {string[]} targets
   */
  welcoming(place, targets) {
    const game = this.#game;
    const found = targets.find((pile) =>
      game.allows(moveTo(game.mode, game.piles, place, pile) ?? ""),
    );
    return found?.[0] === "f" ? `f${game.piles[place.pile][place.index][1]}` : found;
  }

  /**
   * A wish is for one card. If that has gone by its turn, it must not fall on another.
   * @param {Place} place
   */
  #remember(place) {
    const cardThere = () => this.#game.piles[place.pile][place.index];
    const card = cardThere();
    return () => this.lifts(place) && (card === UNKNOWN || cardThere() === card);
  }
}
