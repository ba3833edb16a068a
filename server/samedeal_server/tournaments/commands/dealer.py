"""Giving a tournament's tables their deals and races."""

import asyncio
from collections.abc import Iterator, Sequence

from samedeal_protocol.codes import new_code
from samedeal_server.deals import store as deals
from samedeal_server.deals.commands.reserves import Reserves
from samedeal_server.deals.rules import Deal, Pool
from samedeal_server.deals.store import Order
from samedeal_server.ladder.commands.engagements import Engagements
from samedeal_server.players.rules import digest
from samedeal_server.races.feature import RaceFeature
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments.rules import course, sharing
from samedeal_server.tournaments.rules.courses import course_of
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.state import TournamentState

STAGED_AT_A_TIME = 16


class Dealer:
    def __init__(self, store: Store, reserves: Reserves, races: RaceFeature) -> None:
        self._store, self._reserves, self._races = store, reserves, races.writer
        self._engagements = Engagements(store, races.cache)

    def order_deals(self, state: TournamentState) -> None:
        if pool := _pool_of(state):
            wanted = course_of(state).deals_wanted(state)
            self._reserves.order(Order(state.code, pool, wanted))

    async def last_call(self, state: TournamentState, tables: int) -> None:
        if tables and (pool := _pool_of(state)):
            await self._reserves.last_call(Order(state.code, pool, tables))

    async def deal(
        self, state: TournamentState, tables: Sequence[int], now: int, commit: Commit
    ) -> TournamentState | None:
        """Stage these tables' races. None if there is not one deal for them."""
        matches = {match.race: match for table in tables if (match := state.present[table]).race}
        if not matches:
            return state
        if not (drawn := await self.draw(state, len(matches), commit)):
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

    async def draw(self, state: TournamentState, most: int, commit: Commit) -> list[Deal]:
        if not (pool := _pool_of(state)):
            return [Deal.shuffled() for _ in range(most)]
        order, spare = Order(state.code, pool, most), FORMATS[state.format].spare_deals
        return await deals.take_reserved(self._store, commit, order, spare)


def _pool_of(state: TournamentState) -> Pool | None:
    kind = state.settings.deal
    return None if kind == "any" else Pool(state.mode, kind)


def fresh_codes() -> Iterator[str]:
    """Two races of one commit with the same code would both pass its check, so none repeats."""
    given: set[str] = set()
    while True:
        if (code := new_code()) not in given:
            given.add(code)
            yield code
