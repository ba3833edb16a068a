"""What a webhook asks for. It holds no address and no secret, and so can be stored."""

from typing import NamedTuple, Self

from samedeal_server.races.rules.state import RaceState
from samedeal_server.values import DAY
from samedeal_server.webhook_settings import RaceClass, WebhookSettings


class Subscription(NamedTuple):
    name: str
    format: str
    events: tuple[str, ...]
    races: tuple[str, ...]
    unlisted: bool

    @classmethod
    def of(cls, name: str, hook: WebhookSettings) -> Self:
        return cls(name, hook.body_format, hook.event_types, hook.races, hook.unlisted)

    @property
    def life(self) -> int:
        """For how long a message is tried. A chat has no use for old news."""
        return 3 * DAY if self.format == "json" else DAY // 4

    def wants(self, event: str, listed: bool, race: RaceState | None = None) -> bool:
        """The code of whatever is unlisted is the key to it."""
        chosen = event in self.events and (race is None or class_of(race) in self.races)
        return chosen and (listed or self.unlisted)


def class_of(race: RaceState) -> RaceClass:
    if race.tournament:
        return "tournament"
    if race.is_attempt:
        return "challenge"
    if race.solo:
        return "solo"
    return "quick" if race.kind == "quick" else "casual"
