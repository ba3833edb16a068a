"""Playing a race with a strategy."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import TypeAlias

from samedeal.race import Race
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.races import Board
from samedeal_protocol.games import Move
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import STRATEGIES, thinking_time

Chooser: TypeAlias = Callable[[Board], Move | Awaitable[Move]]


async def play_out(
    race: Race,
    strategy: Strength | Chooser = "medium",
    *,
    speed: float = 1,
    random: Random | None = None,
) -> Board | None:
    """Play until the game or the race ends, and return the last board, if cards were dealt.

    `strategy` is `easy`, `medium`, `hard`, or a function, plain or async, from a board to a move.
    `speed` 1 is a person's pace, 10 is ten times that, and `math.inf` does not pause.
    """
    random = random or Random()
    if not speed > 0:
        raise ValueError("speed must be above 0")
    if strategy == "expert":
        raise ValueError(
            "the expert is the server's engine: import Expert from samedeal_server.solver.expert, "
            "and pass Expert(race.info.mode)"
        )
    if isinstance(strategy, str) and strategy not in STRATEGIES:
        raise ValueError(f"{strategy!r} is not a strength; they are {', '.join(STRATEGIES)}")
    pace = strategy if isinstance(strategy, str) else "medium"
    choose = partial(_built_in, strategy, random) if isinstance(strategy, str) else strategy
    async for turn in race.turns():
        await asyncio.sleep(thinking_time(pace, random) / speed)
        if race.board is not turn:
            continue
        move = choose(turn)
        try:
            await race.play(await move if inspect.isawaitable(move) else move)
        except Refusal as refusal:
            # The same player moved on another connection, and the next turn has that board.
            if refusal.code != ErrorCode.OUT_OF_ORDER:
                raise
    return race.board


def _built_in(strength: Strength, random: Random, board: Board) -> Move:
    return STRATEGIES[strength](board, random)
