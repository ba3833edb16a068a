"""The list of public races: those that are live, and some that have lately ended."""

import asyncio
import heapq

from samedeal_protocol.events.watching import Leader, LiveRace, LiveRaces
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules import appeal
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import live, races
from samedeal_server.store.store import Store

CONSIDERED, RECENT_SHOWN = 50, 5
FRESH_FOR = 1000
"""Milliseconds for which one list serves everyone who asks."""
RECENT_FRESH_FOR = 5000


class Listings:
    def __init__(self, store: Store, cache: RaceCache) -> None:
        self._store, self._cache = store, cache
        self._list, self._made_at = LiveRaces(total=0, races=[]), 0
        self._making = asyncio.Lock()
        self._changes = self._changes_listed = 0
        """Races that this node has listed or delisted: in all, and before the list was made."""
        self._recent: list[LiveRace] = []
        self._recent_at = 0

    async def keep_listed(self, change: RaceChange) -> None:
        race, before = change.race, change.before
        is_live = race.phase == "running" and race.settings.listed
        if is_live == bool(before and before.phase == "running" and before.settings.listed):
            return
        if is_live:
            live.enlist(change.commit, race.code, race.starts_at or 0)
        else:
            live.delist(change.commit, race.code)
            if race.settings.listed and appeal.was_contested(race):
                live.add_recent(change.commit, race.code, change.now)
        change.commit.afterwards.append(self._count_change)

    async def live(self, limit: int, *, recent: bool = False) -> LiveRaces:
        """Those who ask together share one making of the list."""
        clock, wanted = self._store.clock, self._changes
        async with self._making:
            if self._changes_listed < wanted or clock.now() - self._made_at > FRESH_FOR:
                changes = self._changes
                self._list = await self._make()
                self._made_at, self._changes_listed = clock.now(), changes
            if recent and clock.now() - self._recent_at > RECENT_FRESH_FOR:
                self._recent_at = clock.now()
                self._recent = await self._make_recent()
        listed = self._list.races[:limit]
        return LiveRaces(
            total=self._list.total, races=listed, recent=self._recent if recent else None
        )

    def _count_change(self) -> None:
        self._changes += 1
        self._recent_at = 0

    async def _make(self) -> LiveRaces:
        codes, total = await live.newest(self._store, CONSIDERED)
        codes = [race.code for race in await races.load_many(self._store, codes)]
        counts = await live.spectators(self._store, codes)
        tables = [(await self._cache.open(code)).table for code in codes]
        rows = [(t, n) for t, n in zip(tables, counts, strict=True) if t.race.phase == "running"]
        rows.sort(key=lambda row: appeal.live_appeal(*row), reverse=True)
        listed = [self._row(t.race, [seat.score for seat in t.seats], n) for t, n in rows]
        return LiveRaces(total=total, races=listed)

    async def _make_recent(self) -> list[LiveRace]:
        ended = await races.load_many(self._store, await live.recent(self._store))
        now = self._store.clock.now()
        shown = [race for race in ended if appeal.can_be_shown_again(race, now)]
        return [
            self._row(race, [e.result.score if e.result else 0 for e in race.entrants], 0)
            for race in sorted(shown, key=appeal.replay_appeal, reverse=True)[:RECENT_SHOWN]
        ]

    def _row(self, race: RaceState, scores: list[int], spectators: int) -> LiveRace:
        unix, ends_at = self._store.clock.unix, race.ended_at or race.closes_at
        leaders = heapq.nlargest(2, zip(race.entrants, scores, strict=True), key=lambda r: r[1])
        return LiveRace(
            race=race.code,
            mode=race.mode,
            kind=race.kind,
            watch=race.settings.watch,
            players=len(race.entrants),
            leaders=[Leader(id=e.id, name=e.name, bot=e.bot, score=n) for e, n in leaders],
            spectators=spectators,
            starts_at=unix(race.starts_at),
            ends_at=ends_at and unix(ends_at),
            tournament=race.tournament,
        )
