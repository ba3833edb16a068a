"""A race's settings: what may be asked for, and what holds once the defaults are filled in."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, PlainSerializer

from samedeal_protocol.games import MODES, ModeName, Undo
from samedeal_protocol.wire import Open, StoredPart, Strict

DealKind: TypeAlias = Literal["winnable", "playable", "any"]
Watch: TypeAlias = Literal["open", "fog", "sealed"]
Strength: TypeAlias = Literal["easy", "medium", "hard", "expert"]

MAX_SEATS = 500
SOLO_IDLE_LIMIT = 7 * 24 * 3600


def _whole_if_possible(seconds: float) -> int | float:
    return int(seconds) if seconds == int(seconds) else seconds


Seconds = Annotated[float, PlainSerializer(_whole_if_possible, return_type=int | float)]
Limit = Annotated[Seconds, Field(ge=1, le=3600)]
Seats = Annotated[int, Field(ge=1, le=MAX_SEATS)]


class Settings(StoredPart):
    seats: int
    deal: Open[DealKind]
    """`winnable`: a winning line exists. `playable`: `expert` wins it, seeing no hidden card."""
    time_limit: Seconds | None
    idle_limit: Seconds
    countdown: Seconds
    undo: Open[Undo]
    watch: Open[Watch]
    listed: bool = False
    """Whether the race appears among the live races."""
    running_total: bool = True
    """Solo Vegas: whether the game adds to the running total. Off sets the total to 0."""


class Choices(Strict):
    """The settings that races and tournaments share. One that is left out takes its default."""

    deal: DealKind | None = None
    time_limit: Limit | None = None
    idle_limit: Limit | None = None
    countdown: Annotated[Seconds, Field(ge=0, le=30)] | None = None
    undo: Undo | None = None
    watch: Watch | None = None
    listed: bool | None = None

    def settings(self, mode: ModeName, seats: int) -> Settings:
        solo = seats == 1
        defaults = Settings(
            seats=seats,
            deal="winnable",
            time_limit=None if solo else MODES[mode].time_limit,
            idle_limit=SOLO_IDLE_LIMIT if solo else 60,
            countdown=0 if solo else 3,
            undo="free" if solo else "safe",
            watch="sealed" if solo else "fog",
        )
        chosen = self.model_dump(include=set(Choices.model_fields), exclude_none=True)
        return defaults.model_copy(update=chosen)
