"""What can be read over HTTP. Each address stands for one request of a spectator."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.challenges import Challenge
from samedeal_protocol.events.ladder import Leaderboard, Profile
from samedeal_protocol.events.races import Race
from samedeal_protocol.events.tournaments import Tournament, TournamentRound
from samedeal_protocol.excerpts import MAX_PAGE, Window
from samedeal_protocol.links import MARKS, visible
from samedeal_protocol.numerals import plain_for
from samedeal_protocol.requests.challenges import WatchChallenge, WatchDaily
from samedeal_protocol.requests.ladder import GetLeaderboard, GetProfile
from samedeal_protocol.requests.tournaments import GetTournamentRound, WatchTournament
from samedeal_protocol.requests.watching import Watch
from samedeal_protocol.wire import Event, Request, explain

R = TypeVar("R", bound=Request)

PARAMETER = re.compile(r"\{(\w+)\}")
PAGING = ("limit", "offset", "search")
"""The parts of a `Window` that a query may give."""
FIRST_PAGE = Window(leaders=0, limit=MAX_PAGE)

STATUSES: dict[str, tuple[int, str]] = {
    ErrorCode.BAD_MESSAGE: (400, "A parameter is missing or faulty. The message names it."),
    ErrorCode.NOT_ALLOWED: (403, "This is not for a spectator."),
    ErrorCode.NOT_FOUND: (404, "There is no such thing, or it has expired."),
    ErrorCode.WRONG_PHASE: (409, "It is too early for this."),
    ErrorCode.RATE_LIMITED: (
        429,
        "This address has asked too much, or for too many unknown codes.",
    ),
    ErrorCode.INTERNAL: (500, "A fault in the server."),
    ErrorCode.UNAVAILABLE: (503, "The store is out of reach, or the server too busy."),
}
"""The HTTP status of each refusal, and what it means."""


@dataclass(frozen=True)
class Resource(Generic[R]):
    name: str
    path: str
    """Each `{name}` is a field of the request."""
    request: type[R]
    reply: type[Event]
    summary: str
    query: tuple[str, ...] = ()
    """The other fields that may be given. No more can, so a key in an address opens nothing."""
    paged: bool = False

    def read(self, parts: Mapping[str, str], query: Mapping[str, str]) -> R:
        """A parameter that is unknown, or empty as a form sends it, counts as left out."""

        def given(names: tuple[str, ...]) -> dict[str, str]:
            return {name: text for name in names if (text := query.get(name, "").strip())}

        fields = _as_meant(self.request, given(self.query) | dict(parts))
        try:
            if self.paged:
                window = FIRST_PAGE.model_dump() | _as_meant(Window, given(PAGING))
                fields["window"] = Window.model_validate(window, strict=False)
            return self.request.model_validate(fields, strict=False)
        except ValidationError as error:
            raise Refusal(ErrorCode.BAD_MESSAGE, explain(error)) from None


def _as_meant(model: type[BaseModel], typed: Mapping[str, str]) -> dict[str, Any]:
    """With plain numbers, and without the marks that a chat took for an address's end."""
    fields = {}
    for name, text in typed.items():
        try:
            bare = text if name == "search" else visible(text).rstrip(MARKS + "]/#")
            fields[name] = plain_for(model.model_fields[name].annotation, bare)
        except ValueError as error:
            raise Refusal(ErrorCode.BAD_MESSAGE, f"{name}: {error}") from None
    return fields


RACE = Resource("race", "/api/races/{race}", Watch, Race, "A race, with its scores", paged=True)
TOURNAMENT = Resource(
    "tournament",
    "/api/tournaments/{tournament}",
    WatchTournament,
    Tournament,
    "A tournament, league or arena, with its standings",
    paged=True,
)
ROUND = Resource(
    "round",
    "/api/tournaments/{tournament}/rounds/{round}",
    GetTournamentRound,
    TournamentRound,
    "The tables of one round",
    paged=True,
)
CHALLENGE = Resource(
    "challenge",
    "/api/challenges/{challenge}",
    WatchChallenge,
    Challenge,
    "A challenge, with its finished attempts",
    paged=True,
)
DAILY = Resource(
    "daily",
    "/api/daily/{mode}",
    WatchDaily,
    Challenge,
    "A day's deal, as a challenge with its first page",
    ("day",),
)
PLAYER = Resource(
    "player",
    "/api/players/{player}",
    GetProfile,
    Profile,
    "A player's totals and recent races",
    ("races",),
)
LEADERBOARD = Resource(
    "leaderboard",
    "/api/leaderboards/{board}",
    GetLeaderboard,
    Leaderboard,
    "A page of a leaderboard",
    ("mode", "period", "day", "limit", "offset"),
)

RESOURCES: tuple[Resource[Any], ...] = (
    RACE,
    TOURNAMENT,
    ROUND,
    CHALLENGE,
    DAILY,
    PLAYER,
    LEADERBOARD,
)
