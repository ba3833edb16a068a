"""Where a finished game lost its win."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeAlias

from samedeal_protocol.events.solving import Outcome, Review
from samedeal_protocol.games import Move, Position
from samedeal_server.solver.lines import Verdict, positions_along
from samedeal_server.solver.solve import solve

Judge: TypeAlias = Callable[[Sequence[Move]], Awaitable[Verdict]]
"""The verdict on the position that these moves reach from the deal."""

SEARCHES = 16
"""For one game. Halving the longest game that can be stored takes fifteen."""


class Played(NamedTuple):
    seq: int
    move: Move


def standing(moves: Sequence[Move]) -> list[Played]:
    """The card moves that were not taken back."""
    kept: list[Played] = []
    for seq, move in enumerate(moves, 1):
        if move == "undo":
            kept.pop()
        elif move != "finish":
            kept.append(Played(seq, move))
    return kept


def verdict_after(start: Position, moves: Sequence[Move], nodes: int) -> Verdict:
    return solve(positions_along(start, moves)[-1], nodes)


async def review(player: str, game: list[Played], deal: Verdict, judge: Judge) -> Review:
    """Review a game that was not won.

    A win that is gone never comes back, so the game is halved between the last position known to
    be winnable and the first known to be lost. An undecided position splits that range in two.
    """
    if deal.winnable is False:
        return Review(id=player, outcome="unwinnable")
    moves = [played.move for played in game]
    alive, dead = -1, len(game) + 1
    line: Sequence[Move] = ()
    undecided: list[int] = []
    at, verdict = 0, deal
    for searches in range(SEARCHES + 1):
        if verdict.winnable:
            # For as long as the player kept to the line, they kept the win.
            alive, line = at, verdict.line
            while alive < len(game) and line and moves[alive] == line[0]:
                alive, line = alive + 1, line[1:]
        elif verdict.winnable is None:
            undecided.append(at)
        else:
            dead = at
        if searches == SEARCHES or (chosen := _next_to_judge(alive, dead, undecided)) is None:
            break
        at, verdict = chosen, await judge(moves[:chosen])

    outcome: Outcome = "not_proven"
    if alive == len(game):
        outcome = "still_winnable"
    elif alive >= 0 and dead == alive + 1:
        outcome = "lost"
    fatal = game[dead - 1] if dead <= len(game) else None
    return Review(
        id=player,
        outcome=outcome,
        winnable_until=None if alive < 0 else game[alive - 1].seq if alive else 0,
        better=line[0] if line else None,
        lost_at=fatal.seq if fatal else None,
        played=fatal.move if fatal else None,
    )


def _next_to_judge(alive: int, dead: int, undecided: list[int]) -> int | None:
    """Later positions are cheaper and likelier to be decided, so the late end is closed first."""
    between = [at for at in undecided if alive < at < dead]
    for low, high in (max(between, default=alive), dead), (alive, min(between, default=dead)):
        if high - low > 1:
            return (low + high + 1) // 2
    return None
