"""What the solver has to say. It sees every card, the hidden ones too."""

from typing import Literal, TypeAlias

from samedeal_protocol.games import Move
from samedeal_protocol.wire import Event, Open, Part

Outcome: TypeAlias = Literal["won", "still_winnable", "lost", "unwinnable", "not_proven", "pending"]


class Hint(Event):
    """The next move of a winning line if one is found, and otherwise of the best line found."""

    type: Literal["hint"] = "hint"
    race: str
    seq: int
    """The `seq` of the board that this hint is for."""
    move: Move | None
    """Null if no line was found that beats the present score."""
    winning: bool | None
    """True: the line wins. False: no line can, short of `undo`. Null: not proven either way."""
    best: int
    """The score that the line reaches."""


class Review(Part):
    """One player's game, without the moves that they took back."""

    id: str
    outcome: Open[Outcome]
    """`won`. `still_winnable`: they stopped with a win in reach. `lost`: move `lost_at` gave the
    win away. `unwinnable`: the deal had no win. `not_proven`: the search could not name the move,
    though it may give bounds. `pending`: not worked out yet.
    """
    winnable_until: int | None = None
    """The last `seq` after which a win was found. 0 is the deal."""
    better: Move | None = None
    """A move that keeps the win, on the board after `winnable_until`."""
    lost_at: int | None = None
    """The first `seq` after which the win was proven gone."""
    played: Move | None = None
    """The move numbered `lost_at`."""


class Analysis(Event):
    """The reply takes a second at most. If it is not `complete`, the whole is pushed once it is."""

    type: Literal["analysis"] = "analysis"
    race: str
    complete: bool
    winnable: bool | None
    """Whether the deal could be won. Null: not proven either way, or not worked out yet."""
    best: int
    """The best score found, by the solver or by a player."""
    line: list[Move]
    """Moves that reach `best` from the deal."""
    players: list[Review]


SolvingEvent: TypeAlias = Hint | Analysis
