"""The list of live public races."""

import asyncio
import heapq

from samedeal_protocol.events.watching import Leader, LiveRace, LiveRaces
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import live, races
from samedeal_server.store.store import Store

CONSIDERED = 50
FRESH_FOR = 1000
"""Milliseconds for which one list serves everyone who asks."""


class Listings:
    def __init__(self, store: Store, cache: RaceCache) -> None:
        self._store, self._cache = store, cache
        self._list, self._made_at = LiveRaces(total=0, races=[]), 0
        self._making = asyncio.Lock()
        self._changes = self._changes_listed = 0
        """Races that this node has listed or delisted: in all, and before the list was made."""

    async def keep_listed(self, change: RaceChange) -> None:
        race, before = change.race, change.before
        is_live = race.phase == "running" and race.settings.listed
        if is_live == bool(before and before.phase == "running" and before.settings.listed):
            return
        if is_live:
            live.enlist(change.commit, race.code, race.starts_at or 0)
        else:
            live.delist(change.commit, race.code)
        change.commit.afterwards.append(self._count_change)

    async def live(self, limit: int) -> LiveRaces:
        """Those who ask together share one making of the list."""
        clock, wanted = self._store.clock, self._changes
        async with self._making:
            if self._changes_listed < wanted or clock.now() - self._made_at > FRESH_FOR:
                changes = self._changes
                self._list = await self._make()
                self._made_at, self._changes_listed = clock.now(), changes
        return LiveRaces(total=self._list.total, races=self._list.races[:limit])

    def _count_change(self) -> None:
        self._changes += 1

    async def _make(self) -> LiveRaces:
        codes, total = await live.newest(self._store, CONSIDERED)
        codes = [race.code for race in await races.load_many(self._store, codes)]
        counts = await live.spectators(self._store, codes)
        tables = [(await self._cache.open(code)).table for code in codes]
        rows = [(t, n) for t, n in zip(tables, counts, strict=True) if t.race.phase == "running"]
        rows.sort(key=lambda row: _appeal(*row), reverse=True)
        return LiveRaces(total=total, races=[self._row(*row) for row in rows])

    def _row(self, table: Table, spectators: int) -> LiveRace:
        race, unix = table.race, self._store.clock.unix
        leading = heapq.nlargest(2, table.seats, key=lambda seat: seat.score)
        leaders = [(race.entrants[seat.number], seat.score) for seat in leading]
        return LiveRace(
            race=race.code,
            mode=race.mode,
            kind=race.kind,
            watch=race.settings.watch,
            players=len(race.entrants),
            leaders=[Leader(id=e.id, name=e.name, bot=e.bot, score=n) for e, n in leaders],
            spectators=spectators,
            starts_at=unix(race.starts_at),
            ends_at=race.closes_at and unix(race.closes_at),
            tournament=race.tournament,
        )


def _appeal(table: Table, spectators: int) -> tuple[bool, int, int, bool]:
    """Boards to look at, then people still racing, then a crowd, then something at stake."""
    race = table.race
    people = sum(not entrant.bot and table.is_playing(entrant.id) for entrant in race.entrants)
    return race.settings.watch != "sealed", min(people, 2), spectators, race.kind != "casual"
