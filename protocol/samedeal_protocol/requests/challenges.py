"""Requests about challenges."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from samedeal_protocol.codes import Code
from samedeal_protocol.excerpts import SMALL_FIELD, Window
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.ladder import Day
from samedeal_protocol.requests.races import AboutRace, PlayerId
from samedeal_protocol.settings import Choices, Seconds
from samedeal_protocol.wire import Request

WEEK = 7 * 24 * 3600
OpenFor = Annotated[Seconds, Field(ge=1, le=30 * 24 * 3600)]


class CreateChallenge(Request, Choices):
    """Opens a deal that anyone with its code can play once. Answered by `challenge`.

    An attempt is always sealed and never listed, whatever `watch` and `listed` say.
    """

    type: Literal["create_challenge"] = "create_challenge"
    mode: ModeName | None = None
    race: Code | None = None
    """In place of `mode`: a finished race of the caller's, whose games are the first attempts."""
    open_for: OpenFor = WEEK
    """Seconds."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.mode is None) == (self.race is None):
            raise ValueError("give either a mode or a race")
        return self


class LobbyToChallenge(AboutRace):
    """The host turns a lobby that nobody has come to into a challenge. Answered by `challenge`.

    The race is cancelled, and names the challenge to whoever follows its link.
    """

    type: Literal["lobby_to_challenge"] = "lobby_to_challenge"
    open_for: OpenFor = WEEK


class AboutChallenge(Request):
    challenge: Code


class PlayChallenge(AboutChallenge):
    """Starts the caller's one attempt, or gives it again. Answered by `race`."""

    type: Literal["play_challenge"] = "play_challenge"


class PractiseChallenge(AboutChallenge):
    """Starts a solo game on a public deal, which counts for nothing. Answered by `race`."""

    type: Literal["practise_challenge"] = "practise_challenge"


class ChallengeBack(AboutChallenge):
    """Opens a new deal for the two in `tally`, or gives the one they have. Answered by `challenge`.

    The caller's attempt must have ended.
    """

    type: Literal["challenge_back"] = "challenge_back"


class CloseChallenge(AboutChallenge):
    """Its maker stops new attempts. Those in play still count. Answered by `challenge`."""

    type: Literal["close_challenge"] = "close_challenge"


class WatchChallenge(AboutChallenge):
    """Answered by `challenge`, which is then pushed on each change."""

    type: Literal["watch_challenge"] = "watch_challenge"
    window: Window | None = None


class WatchDaily(Request):
    """Watches a day's deal without playing it. Answered by `challenge`."""

    type: Literal["watch_daily"] = "watch_daily"
    mode: ModeName
    day: Day | None = None
    """A UTC day, like `2027-01-31`. Left out, today."""


class UnwatchChallenge(AboutChallenge):
    """Answered by `ok`."""

    type: Literal["unwatch_challenge"] = "unwatch_challenge"


class GetGhosts(AboutChallenge):
    """Answered by `ghosts`, with the caller's own attempt among them."""

    type: Literal["ghosts"] = "ghosts"
    players: Annotated[list[PlayerId], Field(max_length=SMALL_FIELD)] | None = None
    """Only these players' attempts."""


class ListChallenges(Request):
    """Answered by `challenges`."""

    type: Literal["list_challenges"] = "list_challenges"
    days: Annotated[int, Field(ge=0, le=31)] = 2
    """How many days of daily deals to list, counting today."""


ChallengeRequest: TypeAlias = (
    CreateChallenge
    | LobbyToChallenge
    | PlayChallenge
    | PractiseChallenge
    | ChallengeBack
    | CloseChallenge
    | WatchChallenge
    | WatchDaily
    | UnwatchChallenge
    | GetGhosts
    | ListChallenges
)
