"""What a tournament does by itself: take results, pair and deal rounds, and stop races."""

import asyncio
from collections.abc import Iterator
from functools import partial

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import Refusal
from samedeal_server.deals.commands import Deals
from samedeal_server.deals.rules import Deal
from samedeal_server.players.rules import digest
from samedeal_server.races.commands.writer import RaceChange, RaceWriter
from samedeal_server.races.rules.phases import cut_short
from samedeal_server.races.rules.state import RaceState
from samedeal_server.runtime.scheduler import AT_ONCE
from samedeal_server.runtime.workers import Workers
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.writer import TIMER, TournamentWriter
from samedeal_server.tournaments.rules import course
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.formats.format import Pairing
from samedeal_server.tournaments.rules.state import TournamentState, marks_of
from samedeal_server.values import Moment

PAIRINGS_AT_ONCE = 2
SECOND_THOUGHTS = 2
"""How often a round is paired again because someone came or went meanwhile, before it stands."""
DRAWN_AT_A_TIME = 32
STAGED_AT_A_TIME = 16
SOLVER_BUSY = 0.5
"""Seconds before a refused deal is asked for again."""
SHORTEST_WAIT = 100
"""Milliseconds before a tournament that still has something due is taken up again."""


class Rounds:
    def __init__(
        self, store: Store, deals: Deals, races: RaceWriter, writer: TournamentWriter
    ) -> None:
        self.pairers = Workers("pairing", PAIRINGS_AT_ONCE, AT_ONCE * 2, stay=False)
        self._store, self._deals, self._races, self._writer = store, deals, races, writer
        self._clock_stood_still = False

    async def keep_set_times(self) -> None:
        """A set time is Unix time, so an outage brings it nearer in race time."""
        if not self._clock_stood_still:
            return
        lost, commit = self._store.clock.lost, Commit()
        for code in await tournaments.timed(self._store):
            commit.schedule(TIMER, code, course.AT_ONCE)
        await self._store.commit(commit)
        self._clock_stood_still = lost != self._store.clock.lost

    def note_outage(self) -> None:
        self._clock_stood_still = True

    async def report_result(self, change: RaceChange) -> None:
        race = change.race
        if race.tournament and change.reached("over"):
            tournaments.post_result(change.commit, race.tournament, race.code, marks_of(race))
            change.commit.schedule(TIMER, race.tournament, change.now)

    async def on_due(self, code: str) -> int | None:
        state, moment = await self._carry_on(code), self._store.clock.moment()
        due = course.deadline(state, moment)
        return None if due is None else max(due, moment.now + SHORTEST_WAIT)

    async def _carry_on(self, code: str) -> TournamentState:
        state = await self._writer.run(code, by_timer=True)
        self.order_deals(state)
        for race in course.races_to_stop(state):
            await self._races.change(race, _stop)
        if drawn := course.tables_to_rerun(state):
            rerun = partial(self._rerun, await self._draw(state, len(drawn)))
            return await self._writer.run(code, rerun, by_timer=True)
        return await self._open_round(state)

    async def _open_round(self, state: TournamentState) -> TournamentState:
        """Proving deals can take a while, so the tournament is read again after each batch."""
        format, played = FORMATS[state.format], len(state.rounds)
        deals: list[Deal] = []
        pairings = 0
        while (
            len(state.rounds) == played
            and course.round_due(state, await self._store.now())
            and format.contenders(state)
        ):
            seat = None
            if (short := format.deals_needed(state) - len(deals)) > 0:
                deals += await self._draw(state, short)
            else:
                pairer, pairings = format.pairer(state), pairings + 1
                pairing = await self.pairers.call(pairer) if format.slow else pairer()
                seat = partial(self._seat, state, pairing, deals, pairings > SECOND_THOUGHTS)
            state = await self._writer.run(state.code, seat, by_timer=True)
        return state

    async def _draw(self, state: TournamentState, wanted: int) -> list[Deal]:
        """Some of the deals that are wanted: none, if the solver has no time for them now."""
        count = min(wanted, DRAWN_AT_A_TIME)
        try:
            return await self._deals.draw_many(state.mode, state.settings.deal, count)
        except Refusal:
            await asyncio.sleep(SOLVER_BUSY)
            return []

    def order_deals(self, state: TournamentState) -> None:
        if state.settings.deal == "winnable" and (wanted := course.deals_wanted(state)):
            self._deals.stock(state.mode, wanted)

    async def _seat(
        self,
        basis: TournamentState,
        pairing: Pairing,
        deals: list[Deal],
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
        state = course.with_round(state, pairing, _codes())
        await self._stage(state, range(len(pairing)), deals, moment.now, commit)
        return state

    async def _rerun(
        self, deals: list[Deal], state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        drawn = course.tables_to_rerun(state)[: len(deals)]
        if drawn:
            state = course.with_reruns(state, drawn, _codes())
            await self._stage(state, drawn, deals, moment.now, commit)
        return state

    async def _stage(
        self,
        state: TournamentState,
        tables: range | list[int],
        deals: list[Deal],
        now: int,
        commit: Commit,
    ) -> None:
        matches = [state.present[table] for table in tables if state.present[table].race]
        caster = digest(state.caster_key)
        for number, match in enumerate(matches):
            race = course.race_at(state, match, deals[number], caster, now)
            await self._races.stage(commit, None, race, now)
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
