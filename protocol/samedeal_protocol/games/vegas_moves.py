"""The card moves of Vegas, from their text to where they start and end, and back."""

from itertools import permutations
from typing import NamedTuple

from samedeal_protocol.cards import SUITS
from samedeal_protocol.games.position import Move

COLUMNS = 7
WASTE = COLUMNS
FOUNDATION = COLUMNS + 1
"""Places are numbered: columns 0 to 6, the waste, then one foundation for each suit."""


class Step(NamedTuple):
    source: int
    target: int
    """A column, or `FOUNDATION` for the card's own."""
    cards: int = 1


STEPS: dict[Move, Step] = {
    "w>f": Step(WASTE, FOUNDATION),
    **{f"t{c + 1}>f": Step(c, FOUNDATION) for c in range(COLUMNS)},
    **{f"w>t{c + 1}": Step(WASTE, c) for c in range(COLUMNS)},
    **{
        f"f{suit}>t{c + 1}": Step(FOUNDATION + index, c)
        for index, suit in enumerate(SUITS)
        for c in range(COLUMNS)
    },
    **{
        f"t{a + 1}>t{b + 1}:{cards}": Step(a, b, cards)
        for a, b in permutations(range(COLUMNS), 2)
        for cards in range(1, 14)
    },
}

MOVES: dict[tuple[int, int, int], Move] = {step: move for move, step in STEPS.items()}
