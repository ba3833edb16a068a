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


SolvingRequest: TypeAlias = GetHint | PlayDaily | GetAnalysis
