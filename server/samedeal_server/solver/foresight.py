"""Foresight: moves that are poor on what was seen, and right on what was hidden."""

import time
from collections.abc import Sequence

from samedeal_protocol.games import ModeName, Move, Position, seen_of
from samedeal_server.solver import budgets, engine
from samedeal_server.solver.lines import positions_along
from samedeal_server.solver.solve import solve

HIGH: dict[ModeName, int] = {"aces-up": 4, "aces-up-strict": 2, "vegas-3": 2, "vegas-1": 2}
"""So many in one game are worth a moderator's look. `bench/foresight.py --choose` gives them."""
SURE = 2.0
"""Standard errors by which a move must trail to be clearly worse."""


def is_foreseen(position: Position, move: Move, final_score: int) -> bool:
    """Whether the rule of thumb's move looks better, yet falls short of that score on this deal.

    A lead within the noise counts only if the solver, seeing every card, falls short too.
    """
    seen = seen_of(position)
    natural = engine.plan(seen, 0)
    if move == natural[0] or "finish" in natural:
        return False
    instead = positions_along(position, natural)[-1]
    if instead.won or engine.play(instead, 0)[1].position.score >= final_score:
        return False
    _, worse = engine.assess(seen, budgets.FORESIGHT_SAMPLES, [move, natural[0]])
    if worse.move != move or not worse.loss:
        return False
    clearly = worse.loss > SURE * worse.loss_error
    return clearly or solve(instead, budgets.FORESIGHT).best < final_score


def examine(
    start: Position, moves: Sequence[Move], final_score: int, at: int, seconds: float
) -> tuple[list[int], int | None]:
    """The indexes of the foreseen moves from `at` on, and where to go on if the time ran out."""
    positions, found = positions_along(start, moves), list[int]()
    until = time.monotonic() + seconds
    for index in range(at, len(moves)):
        if index > at and time.monotonic() >= until:
            return found, index
        if is_foreseen(positions[index], moves[index], final_score):
            found.append(index)
    return found, None
