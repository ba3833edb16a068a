"""What a tournament does by itself: take results, go on with its format, stop and open races."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TypeAlias

from samedeal_server.races.commands.writer import RaceChange, RaceWriter
from samedeal_server.races.rules.phases import cut_short
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import unless_expired
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.dealer import Dealer
from samedeal_server.tournaments.commands.writer import TIMER, TournamentWriter
from samedeal_server.tournaments.rules import course, rulings, sharing
from samedeal_server.tournaments.rules.courses import course_of
from samedeal_server.tournaments.rules.state import Match, TournamentState, marks_of
from samedeal_server.values import Moment

Step: TypeAlias = Callable[[TournamentState], Awaitable[TournamentState]]
"""Does whatever is due in one format."""

OPENED_AT_A_TIME = 32
"""Sealed races in one turn of the timer, so that a round that falls due does not wait for more."""
SHORTEST_WAIT = 100
"""Milliseconds before a tournament that still has something due is taken up again."""


class TournamentTimer:
    def __init__(
        self,
        store: Store,
        races: RaceWriter,
        writer: TournamentWriter,
        dealer: Dealer,
        steps: Mapping[str, Step],
    ) -> None:
        self._store, self._races, self._writer = store, races, writer
        self._dealer, self._steps = dealer, steps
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
        due = course_of(state).deadline(state, moment)
        return None if due is None else max(due, moment.now + SHORTEST_WAIT)

    async def _carry_on(self, code: str) -> TournamentState:
        state = await self._writer.run(code, by_timer=True)
        self._dealer.order_deals(state)
        # Before a race is stopped, so that its result never shows without the ruling.
        if rulings.to_post(state):
            state = await self._post_rulings(state)
        for race in course.races_to_stop(state):
            await self._races.change(race, _stop)
        state = await self._steps[state.format](state)
        if sharing.races_to_open(state):
            state = await self._writer.run(code, self._open_races, by_timer=True)
        return state

    async def _post_rulings(self, state: TournamentState) -> TournamentState:
        for race, match in rulings.to_post(state).items():
            with unless_expired():
                await self._races.change(race, partial(_show_ruling, state, match))

        async def note(latest: TournamentState, *_: object) -> TournamentState:
            return rulings.with_posted(latest, len(state.rulings))

        return await self._writer.run(state.code, note, by_timer=True)

    async def _open_races(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        codes = sharing.races_to_open(state)[:OPENED_AT_A_TIME]
        for race in await races.load_many(self._store, codes):
            await self._races.stage(commit, race, sharing.unseal(state, race), moment.now)
        return sharing.with_opened(state, codes) if codes else state


def _show_ruling(state: TournamentState, match: Match, race: RaceState, now: int) -> RaceState:
    return rulings.shown_on(state, match, race)


def _stop(race: RaceState, now: int) -> RaceState:
    stopped = cut_short(race, now)
    return race if stopped == race else stopped
