"""How a bot chooses, from a player's own `board` message alone."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeAlias, get_args

from samedeal_protocol.events.races import Board
from samedeal_protocol.games import Move
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import aces_up, vegas

Strategy: TypeAlias = Callable[[Board, Random], Move]
"""Gives one of the board's legal moves, and reaches the end of every game."""

STRENGTHS: tuple[Strength, ...] = get_args(Strength)
"""Weakest first. `expert` is the server's engine, so it is in neither `PACE` nor `STRATEGIES`."""
PACE: dict[Strength, float] = {"easy": 2.0, "medium": 1.5, "hard": 1.1}
"""Mean seconds a move. The expert keeps the pace of `hard`."""
CHOOSERS: dict[str, Callable[[Strength, Any, list[Move], Random], Move | None]] = {
    "aces-up": aces_up.choose,
    "vegas": vegas.choose,
}
"""By the `game` of a view. A bot cashes in at a game that it does not know."""


def choose(strength: Strength, board: Board, random: Random) -> Move:
    moves = [move for move in board.legal if move not in ("undo", "finish")]
    chooser = CHOOSERS.get(board.board.game)
    if board.stuck or not moves or chooser is None:
        return "finish"
    return chooser(strength, board.board, moves, random) or "finish"


def thinking_time(strength: Strength, random: Random) -> float:
    """Seconds before a move, uneven as a person's are."""
    return PACE["hard" if strength == "expert" else strength] * random.triangular(0.4, 1.9, 0.7)


STRATEGIES: dict[Strength, Strategy] = {strength: partial(choose, strength) for strength in PACE}
