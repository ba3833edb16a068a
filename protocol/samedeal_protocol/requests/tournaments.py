"""Requests about tournaments."""

from typing import Literal, TypeAlias

from samedeal_protocol.codes import Code
from samedeal_protocol.wire import Request


class WatchTournament(Request):
    """Answered by `tournament`."""

    type: Literal["watch_tournament"] = "watch_tournament"
    tournament: Code


TournamentRequest: TypeAlias = WatchTournament
