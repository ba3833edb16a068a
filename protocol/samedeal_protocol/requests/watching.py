"""Requests of spectators."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from samedeal_protocol.excerpts import Window
from samedeal_protocol.requests.races import AboutRace, PlayerId
from samedeal_protocol.wire import Request

MAX_BOARDS = 16


class Watch(AboutRace):
    """Answered by `race`; `scores` and the `board`s that the caller may see follow."""

    type: Literal["watch"] = "watch"
    players: Annotated[list[PlayerId], Field(max_length=MAX_BOARDS)] | None = None
    """Whose boards to send. Left out, those of the first sixteen seats."""
    key: Annotated[str, Field(max_length=256)] | None = None
    """A tournament's caster key, which shows its boards open, after its `caster_delay`."""
    newest: bool = False
    """Go on to the newest rematch of this race, if it has one."""
    window: Window | None = None
    """The rows to send of a large field, besides those of `players`."""


class Unwatch(AboutRace):
    """Stops the pushes of a race on this connection, and gives up no seat. Answered by `ok`."""

    type: Literal["unwatch"] = "unwatch"


class ListRaces(Request):
    """Answered by `live_races`."""

    type: Literal["live_races"] = "live_races"
    limit: Annotated[int, Field(ge=1, le=50)] = 20
    recent: bool | None = None
    """Also list some races that have lately ended."""


class GetProgress(AboutRace):
    """Answered by `progress`, at any phase."""

    type: Literal["progress"] = "progress"
    players: Annotated[list[PlayerId], Field(max_length=MAX_BOARDS)] | None = None
    """Whose scores to send. Left out, the twenty highest and the caller's."""


class GetFrames(AboutRace):
    """Answered by `frames`, once the race is over."""

    type: Literal["frames"] = "frames"
    player: PlayerId
    offset: Annotated[int, Field(ge=0)] = 0
    """The `seq` of the first frame wanted."""


class GetForecasts(AboutRace):
    """Answered by `forecasts`, once the race's record is public."""

    type: Literal["forecasts"] = "forecasts"


class SetListed(AboutRace):
    """The host puts a race on the list of live races, or takes it off. Answered by `race`."""

    type: Literal["set_listed"] = "set_listed"
    listed: bool


WatchRequest: TypeAlias = (
    Watch | Unwatch | ListRaces | GetProgress | GetFrames | GetForecasts | SetListed
)
