"""The places of a table, and what a move carries between them."""

from dataclasses import dataclass
from typing import NamedTuple

from samedeal_protocol.events.races import Board
from samedeal_protocol.games import Move

STOCK, WASTE, HOME, DISCARD = "stock", "w", "f", "x"


class Spot(NamedTuple):
    place: str
    """As moves write it: `t3`, `w`, `f` or `fS`. Or `stock`, or `x` for the discards."""
    cards: int | None = None
    """How many, from the top of a column. None leaves that to the move."""


class Carry(NamedTuple):
    source: str
    target: str
    cards: int


def carry_of(move: Move) -> Carry | None:
    """Where a move takes cards from and to, if it does."""
    if move.startswith(DISCARD):
        return Carry(f"t{move[1:]}", DISCARD, 1)
    source, _, rest = move.partition(">")
    target, _, cards = rest.partition(":")
    return Carry(source, target, int(cards or 1)) if target else None


def carries_from(board: Board, spot: Spot) -> dict[Move, Carry]:
    """The legal moves of these cards, those that score first."""
    found = {
        move: carry
        for move in board.legal
        if (carry := carry_of(move))
        and spot.place in (carry.source, HOME if carry.source[0] == HOME else None)
        and spot.cards in (None, carry.cards)
    }
    return dict(sorted(found.items(), key=lambda item: (item[1].target[0] == "t", -item[1].cards)))


@dataclass
class Hand:
    held: Spot | None = None
    """What the player has picked up."""

    def put_down(self) -> Spot | None:
        held, self.held = self.held, None
        return held
