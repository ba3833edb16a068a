"""Requests about quick matches, ratings and leaderboards."""

from datetime import date
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, Field, model_validator

from samedeal_protocol.events.ladder import BoardName, Period
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.races import PlayerId
from samedeal_protocol.settings import Strength
from samedeal_protocol.wire import Request


def _real_day(text: str) -> str:
    try:
        if date.fromisoformat(text).isoformat() == text:
            return text
    except ValueError:
        pass
    raise ValueError("must be a date like 2027-01-31")


Day = Annotated[str, AfterValidator(_real_day)]


class Queue(Request):
    """Asks for a quick match. Answered by `queued`; a `race` is pushed once there is one.

    A player waits for one mode on one connection, and stops waiting when that closes.
    """

    type: Literal["queue"] = "queue"
    mode: ModeName
    bots: bool = False
    """Also accept a player who has declared themselves a bot. Such a race is not rated."""


class Unqueue(Request):
    """Stops the caller's wait for a quick match, if they are waiting. Answered by `unqueued`."""

    type: Literal["unqueue"] = "unqueue"


class AcceptBot(Request):
    """Ends the caller's wait with an unrated race against a house bot. Answered by `race`.

    A caller who has just been paired is given that race instead.
    """

    type: Literal["accept_bot"] = "accept_bot"
    strength: Strength = "medium"


class AcceptRun(Request):
    """Ends the caller's wait with an attempt beside a recorded run. Answered by `race`.

    By it the caller agrees that their own run may be raced by others. With no run to race, they
    play first. A caller who has just been paired is given that race instead.
    """

    type: Literal["accept_run"] = "accept_run"


class GetLeaderboard(Request):
    """Answered by `leaderboard`."""

    type: Literal["leaderboard"] = "leaderboard"
    board: BoardName
    """`bankroll` is empty outside Vegas."""
    mode: ModeName
    period: Period = "all"
    """The present UTC day, the week since Monday, or all time. `rating` and `daily` ignore it."""
    offset: Annotated[int, Field(ge=0, le=2**53)] = 0
    """How many rows to skip."""
    limit: Annotated[int, Field(ge=1, le=100)] = 50
    around_me: bool = False
    """Give the page with the caller in its middle. For one who is not listed, `offset` holds."""
    day: Day | None = None
    """For `daily`: a UTC day, like `2027-01-31`. Left out, today."""
    live: bool = False
    """Push this page whenever it changes, in place of any that this connection asked for before."""

    @model_validator(mode="after")
    def _day_is_for_daily(self) -> Self:
        if self.day and self.board != "daily":
            raise ValueError("day: only the daily board keeps past days")
        return self


class UnwatchLeaderboard(Request):
    """Stops the pushes of a `live` leaderboard. Answered by `ok`."""

    type: Literal["unwatch_leaderboard"] = "unwatch_leaderboard"


class GetProfile(Request):
    """Answered by `profile`."""

    type: Literal["profile"] = "profile"
    player: PlayerId | None = None
    """Left out, the caller."""
    races: Annotated[int, Field(ge=0, le=20)] = 20
    """How many recent races to list."""


LadderRequest: TypeAlias = (
    Queue | Unqueue | AcceptBot | AcceptRun | GetLeaderboard | UnwatchLeaderboard | GetProfile
)
