"""Playing a race with a strategy."""

import asyncio
from random import Random

from samedeal.race import Race
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.races import Board
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import STRATEGIES, Strategy, thinking_time


async def play_out(
    race: Race,
    strategy: Strength | Strategy = "medium",
    *,
    speed: float = 1,
    random: Random | None = None,
) -> Board | None:
    """Play until the game or the race ends, and return the last board.

    `speed` 1 is a person's pace, 10 is ten times that, and `math.inf` does not pause.
    """
    random = random or Random()
    choose = STRATEGIES[strategy] if isinstance(strategy, str) else strategy
    pace = strategy if isinstance(strategy, str) else "medium"
    async for turn in race.turns():
        await asyncio.sleep(thinking_time(pace, random) / speed)
        if race.board is not turn:
            continue
        try:
            await race.play(choose(turn, random))
        except Refusal as refusal:
            if refusal.code == ErrorCode.WRONG_PHASE:
                break
            if refusal.code != ErrorCode.OUT_OF_ORDER:
                raise
    return race.board
