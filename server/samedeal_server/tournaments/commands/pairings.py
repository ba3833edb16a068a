"""Pairs a round. A slow pairing gets a process of its own, and is begun during the pause."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from samedeal_protocol.errors import Refusal
from samedeal_server.runtime.background import Background
from samedeal_server.runtime.scheduler import AT_ONCE
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.tournaments.rules.formats import PAIRED
from samedeal_server.tournaments.rules.formats.format import Pairing
from samedeal_server.tournaments.rules.state import TournamentState

PROCESSES = 2
KEPT = 32
"""Pairings made ahead of time. One whose round another node deals is never asked for."""


class _Early(NamedTuple):
    basis: TournamentState
    pairing: asyncio.Task[Pairing | None]


class Pairings:
    def __init__(self, background: Background) -> None:
        self.workers = Workers("pairing", PROCESSES, AT_ONCE * 2, stay=False)
        self._background = background
        self._early: dict[str, _Early] = {}

    def prepare(self, state: TournamentState) -> None:
        """Pair the next round now, in the hope that nobody comes or goes before it is due."""
        format, early = PAIRED[state.format], self._early.get(state.code)
        if not format.slow or not format.can_go_on(state):
            return
        if early and (not early.pairing.done() or _same_field(early.basis, state)):
            return
        self._early[state.code] = _Early(state, self._background.spawn(self._pair_early(state)))
        if len(self._early) > KEPT:
            del self._early[next(iter(self._early))]

    async def pair(self, state: TournamentState) -> Pairing:
        format, early = PAIRED[state.format], self._early.pop(state.code, None)
        if early and _same_field(early.basis, state) and (pairing := await early.pairing):
            return pairing
        pairer = format.pairer(state)
        return await self.workers.call(pairer) if format.slow else pairer()

    async def _pair_early(self, state: TournamentState) -> Pairing | None:
        with suppress(Refusal):
            return await self.workers.call(PAIRED[state.format].pairer(state), Urgency.BULK)
        return None


def _same_field(basis: TournamentState, state: TournamentState) -> bool:
    return basis.rounds == state.rounds and basis.active == state.active
