"""Requests about quick matches, ratings and leaderboards."""

from typing import Literal, TypeAlias

from samedeal_protocol.games import ModeName
from samedeal_protocol.wire import Request


class Queue(Request):
    """Asks for a quick match. Answered by `queued`."""

    type: Literal["queue"] = "queue"
    mode: ModeName


LadderRequest: TypeAlias = Queue
