"""Messages about quick matches, ratings and leaderboards."""

from typing import Literal, TypeAlias

from samedeal_protocol.wire import Event


class Queued(Event):
    type: Literal["queued"] = "queued"


LadderEvent: TypeAlias = Queued
