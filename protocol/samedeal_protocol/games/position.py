"""What every game's position can do."""

from typing import Protocol, Self, TypeAlias

from samedeal_protocol.cards import Pile
from samedeal_protocol.games.views import View

Move: TypeAlias = str
"""A move as it is written on the wire, such as `x2` or `t1>t5:2`."""


class Position(Protocol):
    """Where every card lies, the hidden ones too. Immutable and hashable."""

    @property
    def score(self) -> int: ...

    @property
    def won(self) -> bool: ...

    @property
    def stuck(self) -> bool:
        """True only if no progress can be reached."""

    @property
    def legal(self) -> list[Move]: ...

    @property
    def hidden(self) -> Pile:
        """The cards that no move on the way here has shown."""

    def play(self, move: Move) -> Self:
        """The position after a move, or `IllegalMove` with the rule that it breaks."""

    def shown_since(self, before: Self) -> Pile:
        """The hidden cards that were shown by the one move which led from `before` to here."""

    def view(self) -> View: ...

    def view_json(self) -> str:
        """The view as its model would write it, at a fifth of the cost: every move needs one."""
