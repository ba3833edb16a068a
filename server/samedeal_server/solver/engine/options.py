"""What the engine chooses between, in any game."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from samedeal_server.solver.lines import Line

Description: TypeAlias = tuple[int, int, list[int]]
"""A choice as the rule of thumb sees it: its promise, its row of weights and its features."""


class Option(NamedTuple):
    """A few moves that together make progress. Only the last can show a card."""

    spell: Callable[[], Line]
    play_out: Callable[[int, int], list[int]]
    """The final scores, in so many samples from the one numbered."""
    description: Description = (0, 0, [])
    prize: tuple[int, int] = (0, 0)
    """The score that wins, and what a win is worth to the expert beyond it."""

    @property
    def promise(self) -> int:
        return self.description[0]

    def worths(self, first: int, samples: int) -> list[int]:
        scores, (winning, extra) = self.play_out(first, samples), self.prize
        return [score + extra * (score == winning) for score in scores] if extra else scores


def ending(score: int, line: Line = ("finish",), promise: int = 0) -> Option:
    """An option that leaves nothing to chance."""
    return Option(lambda: line, lambda _, samples: [score] * samples, (promise, 0, []))
