"""What the terminal must know of a game: how it looks, and what a key or a click means."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from rich.text import Text

from samedeal_cli.games.felt import Felt
from samedeal_cli.games.hand import DISCARD, HOME, STOCK, WASTE, Hand, Spot, carries_from
from samedeal_protocol.events.races import Board
from samedeal_protocol.games import Move

V = TypeVar("V")


class TerminalGame(ABC, Generic[V]):
    """One board of a game.

    A gesture gives a move that fits nothing where the player's meaning is plain, because the
    server's refusal says which rule it breaks.
    """

    help: ClassVar[str]
    prompt: ClassVar[str]
    has_home: ClassVar[bool] = False
    """Whether cards go to foundations."""
    moves_runs: ClassVar[bool] = False
    """Whether a move between columns says how many cards it takes."""

    def __init__(self, board: Board, view: V) -> None:
        self.board, self.view = board, view

    @abstractmethod
    def rows(self) -> list[list[Text]]:
        """The small drawing: 27 cells wide and 16 high at most, so that two fit side by side."""

    @abstractmethod
    def lay_out(self, felt: Felt) -> None:
        """The player's own table."""

    @abstractmethod
    def press(self, hand: Hand, spot: Spot) -> Move | None: ...

    @property
    def as_good_as_won(self) -> bool:
        """Whether sending home all that can go would win."""
        return False

    def click(self, hand: Hand, spot: Spot) -> Move | None:
        return self.press(hand, spot)

    def drop(self, source: Spot, target: Spot) -> Move | None:
        place = HOME if target.place[0] == HOME else target.place
        for move, carry in carries_from(self.board, source).items():
            if carry.target == place:
                return move
        if place in (STOCK, WASTE, source.place) or source.place[0] not in ("t", WASTE):
            return None
        if place == DISCARD:
            return f"x{source.place[1:]}"
        run = self.moves_runs and source.place != WASTE and place != HOME
        return f"{source.place}>{place}" + (f":{source.cards or 1}" if run else "")

    def text(self) -> Text:
        return Text("\n").join(Text(" ").join(row) for row in self.rows())
