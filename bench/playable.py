"""How often `medium` wins each kind of deal, and what one costs: `python bench/playable.py`.

The deals are seeded, and are accepted as an empty pool accepts them. Times are CPU time.
"""

import argparse
import time
from collections.abc import Callable
from itertools import count, islice
from math import inf

from samedeal_cli.decks import Entry
from samedeal_cli.evaluation import Played, play
from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver import budgets
from samedeal_server.solver.playable import Candidate, is_promising, search
from samedeal_server.solver.solve import find_win

ACCEPTS: dict[str, Callable[[ModeName, str], object]] = {
    "playable": lambda mode, seed: is_promising(mode, seed) and search(mode, Candidate(seed), inf),
    "winnable": lambda mode, seed: find_win(MODES[mode].deal(deck_of(seed)), budgets.QUICK),
    "any": lambda mode, seed: True,
}


def played_by(strategy: str, mode: ModeName, seed: str) -> Played:
    return play(strategy, mode, Entry(seed, seed, is_seed=True))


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
            wins = sum(played_by("medium", mode, seed).won for seed in seeds)
            print(f"| `{mode}` | {kind} | {wins} of {deals} | {cost:.0f} |", flush=True)


if __name__ == "__main__":
    main()
