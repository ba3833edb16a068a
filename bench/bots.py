"""How well the built-in bots play: `python bench/bots.py [--deals N] [--mode M] [--bot B]`.

Every strength plays the same seeded random deals, winnable or not, from the `board` messages that
a player would get. Times are this process's CPU time.
"""

import argparse
import math
import statistics
import time
from random import Random
from typing import NamedTuple

from samedeal_protocol.events.races import Board
from samedeal_protocol.games import MODES, Game, ModeName
from samedeal_protocol.shuffle import deck_of
from samedeal_protocol.strategies import STRATEGIES, Strategy


class Outcome(NamedTuple):
    score: int
    won: bool
    seconds: list[float]
    """How long each move took to choose."""


def play(strategy: Strategy, mode: ModeName, seed: str) -> Outcome:
    game, random = Game(MODES[mode].deal(deck_of(seed)), "off"), Random(seed)
    seconds: list[float] = []
    while game.status == "playing":
        board = Board(
            race="",
            player="",
            seq=len(seconds),
            score=game.position.score,
            status=game.status,
            stuck=game.position.stuck,
            legal=game.legal,
            board=game.position.view(),
        )
        began = time.thread_time()
        move = strategy(board, random)
        seconds.append(time.thread_time() - began)
        game = game.play(move)
    return Outcome(game.position.score, game.status == "won", seconds)


def summary(outcomes: list[Outcome]) -> str:
    """Each ± is a 95% confidence interval."""
    scores, deals = [outcome.score for outcome in outcomes], len(outcomes)
    rate = sum(outcome.won for outcome in outcomes) / deals
    seconds = sorted(second for outcome in outcomes for second in outcome.seconds)
    cells = (
        f"{statistics.mean(scores):.1f} ± {1.96 * statistics.pstdev(scores) / deals**0.5:.1f}",
        f"{100 * rate:.1f} ± {196 * math.sqrt(rate * (1 - rate) / deals):.1f}",
        f"{len(seconds) / deals:.0f}",
        f"{1000 * statistics.mean(seconds):.2f}",
        f"{1000 * seconds[len(seconds) * 999 // 1000]:.1f}",
    )
    return " | ".join(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--mode", choices=MODES, action="append")
    parser.add_argument("--bot", choices=STRATEGIES, action="append")
    options = parser.parse_args()
    print("| Mode | Bot | Mean score | Wins, % | Moves a game | Mean ms a move | 99.9th pct. ms |")
    print("|---|---|---|---|---|---|---|")
    for mode in options.mode or MODES:
        for strength in options.bot or STRATEGIES:
            strategy = STRATEGIES[strength]
            outcomes = [play(strategy, mode, f"bench {n}") for n in range(options.deals)]
            print(f"| `{mode}` | {strength} | {summary(outcomes)} |", flush=True)


if __name__ == "__main__":
    main()
