"""Lines of play, under the real rules."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from samedeal_protocol.games import Move, Position

Line: TypeAlias = tuple[Move, ...]


class Verdict(NamedTuple):
    winnable: bool | None
    """False only after a complete search. None is undecided within the budget."""
    best: int
    line: Line
    """Reaches `best`, and wins if the position is winnable."""
    nodes: int = 0


class Finding(NamedTuple):
    """A verdict as a search leaves it: unchecked, and with its line not yet put into moves."""

    winnable: bool | None
    best: int
    spell: Callable[[], Line]
    nodes: int


def positions_along(start: Position, line: Iterable[Move]) -> list[Position]:
    """The start, and the position after each move. Raises `IllegalMove`."""
    return list(accumulate(line, lambda position, move: position.play(move), initial=start))


def straightened(start: Position, line: Sequence[Move]) -> Line:
    """The line without any stretch that returns to where it began."""
    positions = positions_along(start, line)
    last_visit = {position: index for index, position in enumerate(positions)}
    moves, index = [], 0
    while (index := last_visit[positions[index]]) < len(line):
        moves.append(line[index])
        index += 1
    return tuple(moves)


def checked(start: Position, verdict: Verdict) -> Verdict:
    """Replay a verdict's line, so that a fault in the search can never pass for a proof."""
    end = positions_along(start, verdict.line)[-1]
    if end.score != verdict.best or end.won != bool(verdict.winnable):
        raise RuntimeError("the solver's line does not do what the solver says")
    return verdict
