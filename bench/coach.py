"""How often the coach faults each bot: `python -m bench.coach [--deals N] [--mode M]`.

The expert plays by the coach's own engine, so the mistakes found in its games are nearly all false
alarms. Times are this process's CPU time.
"""

import argparse
import time
from random import Random
from statistics import fmean

from samedeal_protocol.games import MODES, ModeName, Move, Position
from samedeal_protocol.settings import Strength
from samedeal_protocol.shuffle import deck_of
from samedeal_protocol.strategies import CHOOSERS
from samedeal_server.solver import budgets, engine
from samedeal_server.solver.coach import charged_once, fault_in, playthrough_of
from samedeal_server.solver.lines import positions_along

BOTS: tuple[Strength, ...] = "expert", "hard", "medium", "easy"


def moves_of(bot: Strength, position: Position, random: Random) -> list[Move]:
    if bot == "expert":
        return list(engine.play(position)[0])
    moves: list[Move] = []
    while not position.won:
        view, legal = position.view(), position.legal
        move = legal and not position.stuck and CHOOSERS[view.game](bot, view, legal, random)
        if not move:
            return [*moves, "finish"]
        moves.append(move)
        position = position.play(move)
    return moves


def measure(mode: ModeName, bot: Strength, deals: int) -> str:
    losses, seconds, scores = list[float](), list[float](), list[int]()
    for number in range(deals):
        start = MODES[mode].deal(deck_of(f"coach {number}"))
        moves = moves_of(bot, start, Random(number))
        scores.append(positions_along(start, [m for m in moves if m != "finish"])[-1].score)
        decisions, faults = playthrough_of(start, moves).decisions, []
        for _, seen, played in decisions:
            began = time.thread_time()
            faults.append(fault_in(seen, played, budgets.COACH))
            seconds.append(time.thread_time() - began)
        losses += [fault.loss for _, fault in charged_once(decisions, faults)]
    return (
        f"{mode:15}{bot:7}{len(losses):4} of {len(seconds):5} moves"
        f"{len(losses) / len(seconds):7.2%}, {sum(losses) / deals:5.1f} given away a game, "
        f"score {fmean(scores):5.1f}; {sum(seconds) / deals:.2f} s a game, "
        f"{max(seconds) * 1000:.0f} ms a move at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--mode", choices=list(MODES), action="append")
    options = parser.parse_args()
    for mode in options.mode or MODES:
        for bot in BOTS:
            print(measure(mode, bot, options.deals), flush=True)


if __name__ == "__main__":
    main()
