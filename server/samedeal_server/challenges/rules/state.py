"""A challenge as it is stored, apart from its attempts. Times are race time."""

from typing import Literal, TypeAlias

from samedeal_protocol.events.challenges import ChallengeKind, LeagueRound
from samedeal_protocol.excerpts import SMALL_FIELD
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import SOLO_IDLE_LIMIT, Choices, Settings
from samedeal_server.deals.rules import Deal
from samedeal_server.values import Moment, Stored, milliseconds

Stage: TypeAlias = Literal["open", "closed", "public"]
"""It is `public` once it is closed and every attempt has ended."""

MOST_ATTEMPTS: dict[ChallengeKind, int] = {"link": 10_000, "quick": SMALL_FIELD}


class Rivalry(Stored):
    """Whom a challenge answers, and how the two stood before it."""

    rival: str
    previous: str
    wins: dict[str, int]
    draws: int


class ChallengeState(Stored):
    code: str
    kind: ChallengeKind
    mode: ModeName
    settings: Settings
    deal: Deal
    made_at: int
    closes_at: int
    version: int = 0
    stage: Stage = "open"
    by: str | None = None
    origin: str | None = None
    """The finished race, or the lobby, that it was made from."""
    rivalry: Rivalry | None = None
    day: str | None = None
    midnight: int | None = None
    """The Unix time at which a daily deal closes, whatever an outage does to race time."""
    bot_score: int | None = None
    tournament: str | None = None
    """The league that it is a `round` of, whose `name` it has."""
    name: str | None = None
    round: int | None = None

    @property
    def league(self) -> LeagueRound | None:
        if self.tournament is None:
            return None
        return LeagueRound(tournament=self.tournament, name=self.name or "", round=self.round or 0)

    def closing(self, moment: Moment) -> int:
        if self.midnight is None:
            return self.closes_at
        return min(self.closes_at, self.midnight - moment.lost)

    def is_open(self, moment: Moment) -> bool:
        return self.stage == "open" and moment.now < self.closing(moment)

    def secret_until(self, moment: Moment) -> int:
        """When an attempt that begins at the last moment ends."""
        longest = self.settings.countdown + (self.settings.time_limit or 0)
        return self.closing(moment) + milliseconds(longest)


def attempt_settings(mode: ModeName, choices: Choices, like: Settings | None = None) -> Settings:
    """A race's, for one seat. `like` stands in for the defaults, unless it is a solo game's."""
    base = like if like and like.time_limit else Choices().settings(mode, 2)
    # Nobody waits for an attempt, so a long thought need not end it.
    loose = {"idle_limit": SOLO_IDLE_LIMIT} | ({"deal": like.deal} if like else {})
    chosen = choices.model_dump(include=set(Choices.model_fields), exclude_none=True)
    fixed = {"seats": 1, "watch": "sealed", "listed": False, "running_total": True}
    return base.model_copy(update=loose | chosen | fixed)
