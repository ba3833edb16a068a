"""What a tournament does by itself: take results, pair and deal rounds, stop and open races."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

from samedeal_protocol.codes import new_code
from samedeal_server.deals import store as deals
from samedeal_server.deals.commands.reserves import Reserves
from samedeal_server.deals.rules import Deal
from samedeal_server.deals.store import Order
from samedeal_server.ladder.commands.engagements import Engagements
from samedeal_server.players.rules import digest
from samedeal_server.races.commands.writer import RaceChange, RaceWriter
from samedeal_server.races.rules.phases import cut_short
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.pairings import Pairings
from samedeal_server.tournaments.commands.writer import TIMER, TournamentWriter
from samedeal_server.tournaments.rules import course, rulings, sharing
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.formats.format import Pairing
from samedeal_server.tournaments.rules.state import Match, TournamentState, marks_of
from samedeal_server.values import Moment

SECOND_THOUGHTS = 2
"""How often a round is paired again because someone came or went meanwhile, before it stands."""
STAGED_AT_A_TIME = 16
OPENED_AT_A_TIME = 32
"""Sealed races in one turn of the timer, so that a round that falls due does not wait for more."""
SHORTEST_WAIT = 100
"""Milliseconds before a tournament that still has something due is taken up again."""


class Rounds:
    def __init__(
        self,
        runtime: Runtime,
        reserves: Reserves,
        races: RaceWriter,
        writer: TournamentWriter,
        engagements: Engagements,
    ) -> None:
        self._pairings = Pairings(runtime.background)
        self.pairers = self._pairings.workers
        self._store, self._reserves = runtime.store, reserves
        self._races, self._writer, self._engagements = races, writer, engagements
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

    def order_deals(self, state: TournamentState) -> None:
        if state.settings.deal == "winnable":
            self._reserves.order(Order(state.code, state.mode, course.deals_wanted(state)))

    async def _carry_on(self, code: str) -> TournamentState:
        state = await self._writer.run(code, by_timer=True)
        self.order_deals(state)
        # Before a race is stopped, so that its result never shows without the ruling.
        if rulings.to_post(state):
            state = await self._post_rulings(state)
        for race in course.races_to_stop(state):
            await self._races.change(race, _stop)
        if drawn := course.tables_to_rerun(state):
            await self._last_call(state, len(drawn))
            state = await self._writer.run(code, self._rerun, by_timer=True)
        else:
            state = await self._start_round(state)
        if state.next_round_at is not None:
            self._pairings.prepare(state)
        if sharing.races_to_open(state):
            state = await self._writer.run(code, self._open_races, by_timer=True)
        return state

    async def _post_rulings(self, state: TournamentState) -> TournamentState:
        for race, match in rulings.to_post(state).items():
            await self._races.change(race, partial(_show_ruling, state, match))

        async def note(latest: TournamentState, *_: object) -> TournamentState:
            return rulings.with_posted(latest, len(state.rulings))

        return await self._writer.run(state.code, note, by_timer=True)

    async def _start_round(self, state: TournamentState) -> TournamentState:
        format, played = FORMATS[state.format], len(state.rounds)
        for attempt in range(SECOND_THOUGHTS + 1):
            due = len(state.rounds) == played and course.round_due(state, await self._store.now())
            if not due or not format.can_go_on(state):
                break
            last_call = self._last_call(state, 0 if attempt else format.deals_needed(state))
            pairing, _ = await asyncio.gather(self._pairings.pair(state), last_call)
            seat = partial(self._seat, state, pairing, attempt == SECOND_THOUGHTS)
            state = await self._writer.run(state.code, seat, by_timer=True)
        return state

    async def _last_call(self, state: TournamentState, tables: int) -> None:
        if state.settings.deal == "winnable" and tables:
            await self._reserves.last_call(Order(state.code, state.mode, tables))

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
        paired = course.with_round(state, pairing, _codes())
        return await self._deal(paired, range(len(pairing)), moment.now, commit) or state

    async def _rerun(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        if not (drawn := course.tables_to_rerun(state)):
            return state
        again = course.with_reruns(state, drawn, _codes())
        return await self._deal(again, drawn, moment.now, commit) or state

    async def _deal(
        self, state: TournamentState, tables: Sequence[int], now: int, commit: Commit
    ) -> TournamentState | None:
        """Stage these tables' races. None if there is not one deal for them."""
        matches = {match.race: match for table in tables if (match := state.present[table]).race}
        if not matches:
            return state
        if not (drawn := await self._draw(state, len(matches), commit)):
            return None
        state, deal_of = sharing.share_out(state, list(matches), drawn)
        caster, sealed = digest(state.caster_key), sharing.sealed_races(state)
        paired = (n for match in matches.values() if len(match.seats) == 2 for n in match.seats)
        busy = await self._engagements.in_rated_races([state.entries[n].id for n in paired])
        for number, (code, match) in enumerate(matches.items(), 1):
            race = course.race_at(state, match, deal_of[code], caster, now)
            if any(entrant.id in busy for entrant in race.entrants):
                race = race.but(overlaps=True)
            await self._races.stage(
                commit, None, sharing.seal(race) if code in sealed else race, now
            )
            if number % STAGED_AT_A_TIME == 0:
                await asyncio.sleep(0)
        return state

    async def _draw(self, state: TournamentState, most: int, commit: Commit) -> list[Deal]:
        if state.settings.deal == "any":
            return [Deal.shuffled() for _ in range(most)]
        order, spare = Order(state.code, state.mode, most), FORMATS[state.format].spare_deals
        return await deals.take_reserved(self._store, commit, order, spare)

    async def _open_races(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        codes = sharing.races_to_open(state)[:OPENED_AT_A_TIME]
        for race in await races.load_many(self._store, codes):
            await self._races.stage(commit, race, sharing.unseal(state, race), moment.now)
        return sharing.with_opened(state, codes) if codes else state


def _codes() -> Iterator[str]:
    """Two races of one commit with the same code would both pass its check, so none repeats."""
    given: set[str] = set()
    while True:
        if (code := new_code()) not in given:
            given.add(code)
            yield code


def _show_ruling(state: TournamentState, match: Match, race: RaceState, now: int) -> RaceState:
    return rulings.shown_on(state, match, race)


def _stop(race: RaceState, now: int) -> RaceState:
    stopped = cut_short(race, now)
    return race if stopped == race else stopped
