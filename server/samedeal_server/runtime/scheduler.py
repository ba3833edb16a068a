"""The heartbeat, which keeps the race clock going and runs what is due."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

import structlog

from samedeal_server.runtime.background import Background
from samedeal_server.store import timers
from samedeal_server.store.commit import Claim
from samedeal_server.store.errors import Full, Unavailable, cause_of
from samedeal_server.store.news import News, call_each
from samedeal_server.store.store import Store

Handler: TypeAlias = Callable[[Claim], Awaitable[object]]
"""Does the work, and releases the claim in the same commit. It may be run twice, or early."""

BEAT = 0.5
RETRY = 0.2
BUSY = 0.02
AT_ONCE = 64

log = structlog.get_logger()


class Scheduler:
    def __init__(self, store: Store, news: News, background: Background) -> None:
        self.handlers: dict[str, Handler] = {}
        self.after_outage: list[Callable[[], object]] = []
        """Called when the race clock has stood still, which moves every deadline's Unix time."""
        self.claiming = True
        self.round_trip = 0.0
        """Seconds that the last heartbeat took."""
        self.overdue = 0.0
        """Seconds by which the oldest unclaimed entry was late at the last heartbeat."""
        self._store, self._news, self._background = store, news, background
        self._beaten = False
        self._working: set[tuple[str, str]] = set()

    async def run(self) -> None:
        store = self._store
        while True:
            store.fell_due.clear()
            try:
                pause = await self.beat()
            except Exception as fault:
                if not store.fault or isinstance(fault, Full) != isinstance(store.fault, Full):
                    state = "full" if isinstance(fault, Full) else "unavailable"
                    log.error(f"the store is {state}", cause=cause_of(fault))
                store.fault = fault if isinstance(fault, Unavailable) else Unavailable()
                pause = RETRY
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await store.fell_due.wait()

    async def beat(self) -> float:
        """Returns the seconds until the next one is wanted."""
        store = self._store
        if await store.primary_moved():
            log.warning("the Sentinels have named a new primary")
            self._news.reconnect()
        room = AT_ONCE - len(self._working) if self.claiming else 0
        began = time.monotonic()
        moment, claims, soonest = await timers.tick(store, max(room, 0))
        self.round_trip = time.monotonic() - began
        self.overdue = max(moment.now - (soonest or moment.now), 0) / 1000
        if store.fault:
            store.fault = None
            log.info("the store is back")
        stood_still = moment.lost - store.clock.lost
        store.clock.set(moment)
        if stood_still:
            call_each(self.after_outage)
        if stood_still > 0 and self._beaten:
            log.warning("race clocks stood still", seconds=stood_still / 1000)
        self._beaten = True
        for claim in claims:
            # A kind that this node does not know is left for a newer one.
            if claim.kind in self.handlers and claim[:2] not in self._working:
                self._working.add(claim[:2])
                self._background.spawn(self._work(claim))
            elif claim.kind in self.handlers:
                self._background.spawn(self._work_next(claim))
        if soonest is None or not self.claiming:
            return BEAT
        if room <= 0:
            return BUSY
        return min(BEAT, max(soonest - moment.now, 2) / 1000)

    async def _work(self, claim: Claim) -> None:
        try:
            await self.handlers[claim.kind](claim)
        finally:
            self._working.discard(claim[:2])

    async def _work_next(self, claim: Claim) -> None:
        """Take up an entry that fell due again while this node was still working on it."""
        while claim[:2] in self._working:
            if self._store.clock.now() >= claim.until:
                return
            await asyncio.sleep(0.005)
        self._working.add(claim[:2])
        await self._work(claim)
