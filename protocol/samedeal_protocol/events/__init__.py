"""Everything that the server can say, one module for each subject."""

from typing import Annotated, TypeAlias

from pydantic import Field, TypeAdapter

from samedeal_protocol.events.challenges import ChallengeEvent
from samedeal_protocol.events.ladder import LadderEvent
from samedeal_protocol.events.moderation import ModerationEvent
from samedeal_protocol.events.own_data import OwnData
from samedeal_protocol.events.players import PlayerEvent
from samedeal_protocol.events.races import RaceEvent
from samedeal_protocol.events.solving import SolvingEvent
from samedeal_protocol.events.tournaments import TournamentEvent
from samedeal_protocol.events.watching import WatchEvent

AnyEvent: TypeAlias = Annotated[
    PlayerEvent
    | RaceEvent
    | WatchEvent
    | SolvingEvent
    | ChallengeEvent
    | LadderEvent
    | TournamentEvent
    | ModerationEvent
    | OwnData,
    Field(discriminator="type"),
]

EVENTS: TypeAdapter[AnyEvent] = TypeAdapter(AnyEvent)
