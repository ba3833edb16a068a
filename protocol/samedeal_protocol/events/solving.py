"""What the solver says, which sees every card; and the coach, which sees what the player saw."""

from typing import Literal, TypeAlias

from samedeal_protocol.games import AnyView, Move
from samedeal_protocol.wire import Event, Open, Part, Sparse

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
    """`won`. `still_winnable`: their last position had a win. `lost`: none was left after move
    `lost_at`, and `coach` says whether they could have known. `unwinnable`: the deal had no win.
    `not_proven`: the search could not name the move, though it may give bounds. `pending`: not
    worked out yet.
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


class Mistake(Part):
    """A move that was worse than another on what the player had seen, by more than the noise."""

    seq: int
    played: Move
    better: Move
    loss: float
    """The final score that it gave away, on average over the ways that the unseen cards may lie."""
    error: float
    """The standard error of `loss`."""
    board: AnyView
    """As it was before the move."""


class Lesson(Part):
    """One game, without the moves that were taken back."""

    judged: int
    """How many moves. 0 if the player made none."""
    expected: float
    """The final score that good play could expect, before any hidden card was shown."""
    given_away: float
    """The sum of every mistake's `loss`."""
    unplayed: float
    """What was still to be expected when time ran out, or the player left."""
    luck: float
    """The rest: the score is `expected - given_away - unplayed + luck`. It includes any slips
    that were too small to be sure of."""
    faulted: list[int]
    """The `seq` of every mistake."""
    mistakes: list[Mistake]
    """The three costliest at most, the worst first."""
    unjudged_from: Sparse[int] = None
    """Of a very long game: the first `seq` that was not judged."""


class Coach(Event):
    """The reply comes at once. If it has no `lesson`, it is pushed again with one."""

    type: Literal["coach"] = "coach"
    race: str
    player: str
    lesson: Lesson | None


SolvingEvent: TypeAlias = Hint | Analysis | Coach
