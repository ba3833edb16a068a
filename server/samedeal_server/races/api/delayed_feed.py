"""The casters on this node who follow one race behind its organiser's delay."""

from collections.abc import Callable

from samedeal_server.races.api.feed import RaceFeed, RaceViewer
from samedeal_server.races.commands.cache import CachedRace, RaceCache
from samedeal_server.races.rules.delay import DelayedTable
from samedeal_server.races.rules.sight import is_delayed
from samedeal_server.runtime.runtime import Runtime

ENDED_PACE = 1.0
"""Seconds between looks at a race whose end has been shown, for a ruling or its seed."""


class DelayedFeed(RaceFeed):
    """It hears no news. Each pass moves its own table on by the store's clock.

    A node's clock would not do: it runs on through an outage, and so would shorten the delay.
    """

    table: DelayedTable

    def __init__(
        self,
        runtime: Runtime,
        cache: RaceCache,
        cached: CachedRace,
        place: Callable[[RaceViewer, CachedRace], None],
    ) -> None:
        """`place` is handed a viewer whom the delay no longer applies to."""
        super().__init__(runtime, cached, lambda *_: None, place, DelayedTable(cached.table, 0))
        self._store, self._cache = runtime.store, cache
        self._now, self._outages = 0, runtime.store.clock.outages

    @property
    def pace(self) -> float:
        return ENDED_PACE if self.ended else super().pace

    def catch_up(self, cached: CachedRace, now: int) -> None:
        """`now` is the store's time, read before `cached` was confirmed."""
        self.cached, self._now = cached, max(now, self._now)
        for viewer in list(self.viewers.values()):
            if not is_delayed(cached.table, viewer.player, viewer.caster):
                self._place(viewer, cached)
        before = self.table.race
        changed = self.table.catch_up(cached.table, self._now)
        # An outage moves the Unix time of every deadline.
        if self.table.race != before or self._outages != self._store.clock.outages:
            self._outages = self._store.clock.outages
            self.race_changed(before)
        for number in changed:
            self.seat_changed(number, None)
        if cached.spectators is not None:
            self.spectators_changed(cached.spectators)

    async def _send_pass(self) -> None:
        self.wake()
        cached = await self._cache.open(self.code)
        if not self.ended or cached.table.race.version != self.table.race.version:
            now = await self._store.now()
            self.catch_up(await self._cache.current(self.code), now)
        await super()._send_pass()
