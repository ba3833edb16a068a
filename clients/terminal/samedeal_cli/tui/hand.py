"""From keys, clicks and drags on the table to moves."""

from dataclasses import dataclass
from typing import NamedTuple

from samedeal_protocol.events.races import Board
from samedeal_protocol.games import AcesUpView, Move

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
    """What the player has picked up. A move that fits nothing is still returned where the
    player's meaning is plain, because the server's refusal says which rule it breaks.
    """

    held: Spot | None = None

    def press(self, board: Board, spot: Spot) -> Move | None:
        """A key. In Vegas a move is always two, so that the second is never a surprise."""
        held, self.held = self.held, None
        if spot.place == STOCK:
            return "r" if "r" in board.legal else "d"
        if isinstance(board.board, AcesUpView):
            return self._aces_up(board, board.board, held, spot)
        if held and held.place == spot.place:
            return next(iter(carries_from(board, held)), None)
        if held and spot.place != WASTE:
            return self.drop(board, held, spot)
        self.held = spot
        return None

    def click(self, board: Board, spot: Spot) -> Move | None:
        """A card that can go home, or to one column only, goes at once."""
        if isinstance(board.board, AcesUpView) or spot.place == STOCK:
            return self.press(board, spot)
        held, self.held = self.held, None
        if held and (move := self.drop(board, held, spot)) in board.legal:
            return move
        carries = carries_from(board, spot)
        if held == spot or not carries:
            return None
        move, first = next(iter(carries.items()))
        to_gaps = all(
            carry.target != HOME and not board.board.columns[int(carry.target[1:]) - 1].up
            for carry in carries.values()
        )
        if spot.place[0] != HOME and (first.target == HOME or len(carries) == 1 or to_gaps):
            return move
        self.held = spot
        return None

    def drop(self, board: Board, source: Spot, target: Spot) -> Move | None:
        self.held = None
        place = HOME if target.place[0] == HOME else target.place
        for move, carry in carries_from(board, source).items():
            if carry.target == place:
                return move
        if place in (STOCK, WASTE, source.place) or source.place[0] not in ("t", WASTE):
            return None
        if place == DISCARD:
            return f"x{source.place[1:]}"
        run = source.place != WASTE and place != HOME and not isinstance(board.board, AcesUpView)
        return f"{source.place}>{place}" + (f":{source.cards or 1}" if run else "")

    def _aces_up(self, board: Board, view: AcesUpView, gap: Spot | None, spot: Spot) -> Move | None:
        """A column's top is discarded if it can be. Choosing a gap first moves it there instead."""
        if spot.place == DISCARD:
            return None
        if not view.columns[int(spot.place[1:]) - 1]:
            self.held = None if gap and gap.place == spot.place else spot
            return None
        top = Spot(spot.place, 1)
        if gap:
            return self.drop(board, top, gap)
        return next(iter(carries_from(board, top)), f"x{spot.place[1:]}")
