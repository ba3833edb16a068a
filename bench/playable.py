"""How often `medium` wins each kind of deal, and what one costs: `python bench/playable.py`.

The deals are seeded, and are accepted as an empty pool accepts them. Times are CPU time.
"""

import argparse
import time
from collections.abc import Callable
from itertools import count, islice
from math import inf
from random import Random

from samedeal_protocol.events.races import Board
from samedeal_protocol.games import MODES, Game, ModeName, Move, Position
from samedeal_protocol.settings import Strength
from samedeal_protocol.shuffle import deck_of
from samedeal_protocol.strategies import STRATEGIES
from samedeal_server.solver import budgets
from samedeal_server.solver.lines import Line
from samedeal_server.solver.playable import Candidate, is_promising, search
from samedeal_server.solver.solve import find_win

ACCEPTS: dict[str, Callable[[ModeName, str], object]] = {
    "playable": lambda mode, seed: is_promising(mode, seed) and search(mode, Candidate(seed), inf),
    "winnable": lambda mode, seed: find_win(MODES[mode].deal(deck_of(seed)), budgets.QUICK),
    "any": lambda mode, seed: True,
}


def played_by(strength: Strength, start: Position) -> tuple[Line, bool]:
    """A bot's card moves, and whether they won."""
    game, random, moves = Game(start, "off"), Random(repr(start)), list[Move]()
    while game.status == "playing":
        position = game.position
        board = Board(
            race="",
            player="",
            seq=len(moves),
            score=position.score,
            status=game.status,
            stuck=position.stuck,
            legal=game.legal,
            board=position.view(),
        )
        moves.append(STRATEGIES[strength](board, random))
        game = game.play(moves[-1])
    return tuple(move for move in moves if move != "finish"), game.status == "won"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=30, help="Playable; five times as many others")
    parser.add_argument("--mode", choices=MODES, action="append")
    options = parser.parse_args()
    print("| Mode | Deal | `medium` wins | ms to find one |\n|---|---|---|---|")
    for mode in options.mode or MODES:
        for kind, accepts in ACCEPTS.items():
            deals, began = options.deals * (1 if kind == "playable" else 5), time.process_time()
            shuffles = (f"playable {number}" for number in count())
            seeds = list(islice((seed for seed in shuffles if accepts(mode, seed)), deals))
            cost = 1000 * (time.process_time() - began) / deals
            wins = sum(played_by("medium", MODES[mode].deal(deck_of(seed)))[1] for seed in seeds)
            print(f"| `{mode}` | {kind} | {wins} of {deals} | {cost:.0f} |", flush=True)


if __name__ == "__main__":
    main()
