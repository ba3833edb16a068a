"""Requests that the solver answers."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.races import AboutRace, PlayerId
from samedeal_protocol.wire import Request

MAX_ANALYSED = 8


class GetHint(AboutRace):
    """One seat only, and it makes the game assisted. Answered by `hint`."""

    type: Literal["hint"] = "hint"


class PlayDaily(Request):
    """Starts today's deal, or gives the caller's one attempt at it again. Answered by `race`."""

    type: Literal["daily"] = "daily"
    mode: ModeName
    running_total: bool = True
    """Vegas: whether the game adds to the running total. Off sets the total to 0."""


class GetAnalysis(AboutRace):
    """What was possible in a race, once its record is public. Answered by `analysis`."""

    type: Literal["analysis"] = "analysis"
    players: Annotated[list[PlayerId], Field(max_length=MAX_ANALYSED)] | None = None
    """Whose games to review. Left out, the eight best ranked and the caller's own."""


class GetCoach(AboutRace):
    """A player's mistakes and luck, once the race's record is public. Answered by `coach`."""

    type: Literal["coach"] = "coach"
    player: PlayerId | None = None
    """Left out, the caller."""


class TryFrom(AboutRace):
    """Starts a solo game at a position of a race whose record is public. Answered by `race`.

    It counts for nothing, not even on a profile or in the running total.
    """

    type: Literal["try_from"] = "try_from"
    seq: Annotated[int, Field(ge=0)]
    """The position after this move. For a mistake, that is one less than its own."""
    player: PlayerId | None = None
    """Whose game. Left out, the caller's."""


SolvingRequest: TypeAlias = GetHint | PlayDaily | GetAnalysis | GetCoach | TryFrom
