"""Pairing and dealing the rounds of a series, a Swiss or a knockout."""

import asyncio
from functools import partial

from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.tournaments.commands.dealer import Dealer, fresh_codes
from samedeal_server.tournaments.commands.pairings import Pairings
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules import course
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.formats.format import Pairing
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import Moment

SECOND_THOUGHTS = 2
"""How often a round is paired again because someone came or went meanwhile, before it stands."""


class Rounds:
    def __init__(self, runtime: Runtime, writer: TournamentWriter, dealer: Dealer) -> None:
        self._pairings = Pairings(runtime.background)
        self.pairers = self._pairings.workers
        self._store, self._writer, self._dealer = runtime.store, writer, dealer

    async def carry_on(self, state: TournamentState) -> TournamentState:
        if drawn := course.tables_to_rerun(state):
            await self._dealer.last_call(state, len(drawn))
            state = await self._writer.run(state.code, self._rerun, by_timer=True)
        else:
            state = await self._start_round(state)
        if state.next_round_at is not None:
            self._pairings.prepare(state)
        return state

    async def _start_round(self, state: TournamentState) -> TournamentState:
        format, played = FORMATS[state.format], len(state.rounds)
        for attempt in range(SECOND_THOUGHTS + 1):
            due = len(state.rounds) == played and course.round_due(state, await self._store.now())
            if not due or not format.can_go_on(state):
                break
            last_call = self._dealer.last_call(state, 0 if attempt else format.deals_needed(state))
            pairing, _ = await asyncio.gather(self._pairings.pair(state), last_call)
            seat = partial(self._seat, state, pairing, attempt == SECOND_THOUGHTS)
            state = await self._writer.run(state.code, seat, by_timer=True)
        return state

    async def _seat(
        self,
        basis: TournamentState,
        pairing: Pairing,
        final: bool,
        state: TournamentState,
        moment: Moment,
        commit: Commit,
    ) -> TournamentState:
        """Start the round that was paired from `basis`, unless that has been overtaken."""
        if not course.round_due(state, moment.now) or state.rounds != basis.rounds:
            return state
        if state.active != basis.active and not final:
            return state
        paired = course.with_round(state, pairing, fresh_codes())
        return await self._dealer.deal(paired, range(len(pairing)), moment.now, commit) or state

    async def _rerun(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        if not (drawn := course.tables_to_rerun(state)):
            return state
        again = course.with_reruns(state, drawn, fresh_codes())
        return await self._dealer.deal(again, drawn, moment.now, commit) or state
