"""What a tournament does by itself: take results, pair and deal rounds, and stop races."""

import asyncio
from collections.abc import Iterator
from functools import partial
from itertools import count

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.races.phases import cut_short
from samedeal_server.races.state import Deal, RaceState
from samedeal_server.services.apart import Apart
from samedeal_server.services.core import Core
from samedeal_server.services.desk import RaceChange
from samedeal_server.services.tournament_desk import DUE_KIND, TournamentDesk, Turn
from samedeal_server.store import tournaments
from samedeal_server.store.commit import Claim, Commit
from samedeal_server.store.players import digest
from samedeal_server.tournaments import course
from samedeal_server.tournaments.formats import FORMATS
from samedeal_server.tournaments.formats.format import Pairing
from samedeal_server.tournaments.state import TournamentState, marks_of

PAIRINGS_AT_ONCE = 2
SECOND_THOUGHTS = 2
"""How often a round is paired again because someone came or went meanwhile, before it stands."""
STAGED_AT_A_TIME = 16
BREATH = 100
"""Milliseconds before a tournament that still has something due is taken up again."""


class Director:
    def __init__(self, core: Core, desk: TournamentDesk) -> None:
        self._core, self._store, self._desk = core, core.store, desk
        self._apart = Apart(PAIRINGS_AT_ONCE)
        self._clock_stood_still = False
        core.desk.effects.append(self._report)
        core.scheduler.handlers[DUE_KIND] = self._on_due
        core.scheduler.after_outage.append(self._note_outage)

    async def keep_set_times(self) -> None:
        """A set time is Unix time, so an outage brings it nearer in race time."""
        if not self._clock_stood_still:
            return
        lost, commit = self._store.clock.lost, Commit()
        for code in await tournaments.timed(self._store):
            commit.schedule(DUE_KIND, code, course.AT_ONCE)
        await self._store.commit(commit)
        self._clock_stood_still = lost != self._store.clock.lost

    def _note_outage(self) -> None:
        self._clock_stood_still = True

    async def _report(self, change: RaceChange) -> None:
        race = change.race
        if race.tournament and change.reached("over"):
            tournaments.post_result(change.commit, race.tournament, race.code, marks_of(race))
            change.commit.schedule(DUE_KIND, race.tournament, change.now)

    async def _on_due(self, claim: Claim) -> None:
        commit = Commit()
        try:
            state = await self._direct(claim.subject)
        except Refusal as refusal:
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
            commit.release(claim)
        else:
            moment = self._store.clock.moment()
            due = course.deadline(state, moment)
            commit.release(claim, None if due is None else max(due, moment.now + BREATH))
        await self._store.commit(commit)

    async def _direct(self, code: str) -> TournamentState:
        state = await self._desk.run(code, claimed=True)
        for race in course.races_to_stop(state):
            await self._core.desk.change(race, _stop)
        deals: list[Deal] = []
        if drawn := course.replays(state):
            await self._draw(state, deals, len(drawn))
            return await self._desk.run(code, partial(self._replay, deals), claimed=True)
        played = len(state.rounds)
        for attempt in count():
            if len(state.rounds) > played or not course.round_due(state, self._store.clock.now()):
                break
            format = FORMATS[state.format]
            if not format.contenders(state):
                break
            if len(deals) < (needed := format.deals_needed(state)):
                # Proving deals can take a while, in which the field may change.
                await self._draw(state, deals, needed)
                state = await self._desk.run(code, claimed=True)
                continue
            pairer = format.pairer(state)
            pairing = await self._apart.run(pairer) if format.slow else pairer()
            seat = partial(self._seat, state, pairing, deals, attempt > SECOND_THOUGHTS)
            state = await self._desk.run(code, seat, claimed=True)
        return state

    async def _draw(self, state: TournamentState, deals: list[Deal], needed: int) -> None:
        while len(deals) < needed:
            deals.append(await self._core.deals.draw(state.mode, state.settings.deal))

    async def _seat(
        self,
        basis: TournamentState,
        pairing: Pairing,
        deals: list[Deal],
        final: bool,
        state: TournamentState,
        turn: Turn,
    ) -> TournamentState:
        """Start the round that was paired from `basis`, unless that has been overtaken."""
        if not course.round_due(state, turn.moment.now) or state.rounds != basis.rounds:
            return state
        if state.active != basis.active and not final:
            return state
        state = course.with_round(state, pairing, _codes())
        await self._stage(state, range(len(pairing)), deals, turn)
        return state

    async def _replay(
        self, deals: list[Deal], state: TournamentState, turn: Turn
    ) -> TournamentState:
        drawn = course.replays(state)[: len(deals)]
        if drawn:
            state = course.with_replays(state, drawn, _codes())
            await self._stage(state, drawn, deals, turn)
        return state

    async def _stage(
        self, state: TournamentState, tables: range | list[int], deals: list[Deal], turn: Turn
    ) -> None:
        matches = [state.present[table] for table in tables if state.present[table].race]
        caster, now = digest(state.caster_key), turn.moment.now
        for number, match in enumerate(matches):
            race = course.race_at(state, match, deals[number], caster, now)
            await self._core.desk.stage(turn.commit, None, race, now)
            if number % STAGED_AT_A_TIME == STAGED_AT_A_TIME - 1:
                await asyncio.sleep(0)


def _codes() -> Iterator[str]:
    """Two races of one commit with the same code would both pass its check, so none repeats."""
    given: set[str] = set()
    while True:
        if (code := new_code()) not in given:
            given.add(code)
            yield code


def _stop(race: RaceState, now: int) -> RaceState:
    stopped = cut_short(race, now)
    return race if stopped == race else stopped
