"""How well foresight tells the solver's wins from honest games: `python bench/foresight.py`.

All play seeded winnable deals, and "bots" are `easy`, `medium` and `hard` in turn. Honest wins are
the hard case, since every mistake that a winner made turned out well.
"""

import argparse
import math
import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

from playable import played_by

from samedeal_protocol.games import MODES, ModeName, Position
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver import budgets
from samedeal_server.solver.foresight import HIGH, examine
from samedeal_server.solver.lines import Line, positions_along
from samedeal_server.solver.solve import find_win

BOTS = "easy", "medium", "hard"
FALSE_ALARMS = 0.03
"""The share of the bots' wins that a threshold may queue."""
EXPERT_SHARE = 5
"""The expert is slow, so it is given this many times fewer wins."""


def games(mode: ModeName, deals: str, who: str, won: bool) -> Iterator[tuple[Position, Line]]:
    for number in count():
        seed = f"{deals} {number}"
        start = MODES[mode].deal(deck_of(seed))
        if not (line := find_win(start, budgets.QUICK)):
            continue
        if who == "solver":
            yield start, line
        elif (game := played_by(BOTS[number % 3] if who == "bots" else who, mode, seed)).won == won:
            yield start, tuple(move for move in game.moves if move != "finish")


def figures(
    mode: ModeName, deals: str, who: str, won: bool, wanted: int
) -> list[tuple[int, float]]:
    """Each game's figure, and the seconds of CPU that it took."""
    found = []
    for start, line in islice(games(mode, deals, who, won), wanted):
        began, score = time.process_time(), positions_along(start, line)[-1].score
        found.append(
            (len(examine(start, line, score, 0, math.inf)[0]), time.process_time() - began)
        )
    return found


def choose(mode: ModeName, wanted: int) -> None:
    honest = [figure for figure, _ in figures(mode, "choose", "bots", True, wanted)]
    high = next(n for n in count(1) if sum(f >= n for f in honest) <= FALSE_ALARMS * wanted)
    print(f"{mode}: {high}", flush=True)


def report(mode: ModeName, wanted: int) -> None:
    solver, won, *_ = groups = [
        figures(mode, "report", "solver", True, wanted),
        figures(mode, "report", "bots", True, wanted),
        figures(mode, "report", "bots", False, wanted),
        figures(mode, "report", "expert", True, wanted // EXPERT_SHARE),
    ]
    queued = [f"{sum(f >= HIGH[mode] for f, _ in group)} of {len(group)}" for group in groups]
    area = sum((a > b) + (a == b) / 2 for a, _ in solver for b, _ in won) / wanted**2
    cost = 1000 * fmean(seconds for group in groups for _, seconds in group)
    cells = f"`{mode}`", str(HIGH[mode]), *queued, f"{area:.2f}", f"{cost:.0f}"
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--mode", choices=MODES, action="append")
    parser.add_argument("--choose", action="store_true", help="the thresholds, on other deals")
    options = parser.parse_args()
    if not options.choose:
        groups = "Solver's wins | Bots' wins | Bots' losses | Expert's wins"
        print(f"| Mode | Threshold | {groups} | AUC | ms a game |\n{'|---' * 8}|")
    for mode in options.mode or MODES:
        (choose if options.choose else report)(mode, options.games)


if __name__ == "__main__":
    main()
