"""Messages about tournaments."""

from typing import Literal, TypeAlias

from samedeal_protocol.wire import Event


class Tournament(Event):
    type: Literal["tournament"] = "tournament"
    tournament: str


TournamentEvent: TypeAlias = Tournament
