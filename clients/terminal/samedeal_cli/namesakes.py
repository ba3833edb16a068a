"""Telling apart players whose names are the same, or look it."""

import re
from collections.abc import Sequence
from typing import TypeVar

from samedeal_protocol.events.challenges import Attempt
from samedeal_protocol.events.players import Player
from samedeal_protocol.events.tournaments import Standing
from samedeal_protocol.lookalikes import shared_names

P = TypeVar("P", bound=Player)
R = TypeVar("R", Standing, Attempt)

_LABELS = re.compile(r"( #\w{6})?( \(bot\))?$")


def told_apart(players: Sequence[P]) -> list[P]:
    """Each namesake gets the end of their id, as on their own page."""
    shared = shared_names(player.name for player in players)
    return [_tagged(player) if player.name in shared else player for player in players]


def rows_told_apart(rows: Sequence[R]) -> list[R]:
    """The server marks those whose namesake is not among these rows."""
    shared = shared_names(row.player.name for row in rows)
    return [
        row.model_copy(update={"player": _tagged(row.player)})
        if row.player.name in shared or (isinstance(row, Standing) and row.namesake)
        else row
        for row in rows
    ]


def without_labels(name: str) -> str:
    return _LABELS.sub("", name)


def _tagged(player: P) -> P:
    return player.model_copy(update={"name": f"{player.name} #{player.id[-6:]}"})
