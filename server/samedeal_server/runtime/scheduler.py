"""The heartbeat, which keeps the race clock going and runs the timers that are due."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import structlog

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.runtime.background import Background
from samedeal_server.runtime.turnstile import Turnstile
from samedeal_server.store import timers
from samedeal_server.store.commit import Claim, Commit
from samedeal_server.store.errors import Full, Unavailable, cause_of
from samedeal_server.store.news import News, call_each
from samedeal_server.store.store import Store

TimerHandler: TypeAlias = Callable[[str], Awaitable[int | None]]
"""From a timer's subject to the race time at which it is next due, if ever.

It may be run twice, or early. A `not_found` refusal ends the timer.
"""

BEAT = 0.5
RETRY = 0.2
BUSY = 0.02
AT_ONCE = 64
FIRST_BACKOFF, LONGEST_BACKOFF = timers.CLAIM, 15 * 60_000
"""Milliseconds until a handler that failed is tried again. Each failure in a row doubles it."""

log = structlog.get_logger()


@dataclass
class _Work:
    claim: Claim
    asked_for: bool
    """Whether a request began it. Those have their own limits, and must not hold up timers."""
    wanted: bool = True
    """Whether the timer has been claimed since its handler last began."""
    task: asyncio.Task[None] = field(init=False)


class _Backoff(NamedTuple):
    wait: int
    until: int


class Scheduler:
    def __init__(self, store: Store, news: News, background: Background) -> None:
        self.handlers: Mapping[str, TimerHandler] = {}
        """By kind. `App` sets them."""
        self.after_outage: list[Callable[[], object]] = []
        """Called when the race clock has stood still, which moves every deadline's Unix time."""
        self.claiming = True
        self.round_trip = 0.0
        """Seconds that the last heartbeat took."""
        self.overdue = 0.0
        """Seconds by which the oldest unclaimed timer was late at the last heartbeat."""
        self.failing: dict[str, _Backoff] = {}
        """The timers whose handlers failed when this node last ran them."""
        self._store, self._news, self._background = store, news, background
        self._beaten = False
        self._turnstile = Turnstile(4)
        """A round's races start, and run out of time, all at once."""
        self._working: dict[str, _Work] = {}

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
        busy = sum(not work.asked_for for work in self._working.values())
        room = AT_ONCE - busy if self.claiming else 0
        soon = store.clock.now() + timers.CLAIM // 2
        lapsing = [work.claim for work in self._working.values() if work.claim.until < soon]
        began = time.monotonic()
        moment, claims, renewed, soonest = await timers.tick(store, max(room, 0), lapsing)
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
        for claim in renewed:
            if work := self._working.get(claim.timer):
                work.claim = claim
        for claim in claims:
            # A kind that this node does not know is left for a newer one.
            if claim.timer.partition(":")[0] in self.handlers:
                self.take_up(claim, asked_for=False)
        if soonest is None or not self.claiming:
            return BEAT
        if room <= 0:
            return BUSY
        return min(BEAT, max(soonest - moment.now, 2) / 1000)

    def take_up(self, claim: Claim, *, asked_for: bool = True) -> asyncio.Task[None]:
        """Run a claimed timer's handler, after the run that this node has under way if any."""
        if work := self._working.get(claim.timer):
            work.claim, work.wanted = claim, True
        else:
            work = self._working[claim.timer] = _Work(claim, asked_for)
            work.task = self._background.spawn(self._work(work))
        return work.task

    async def _work(self, work: _Work) -> None:
        timer, again_at = work.claim.timer, None
        try:
            try:
                await self._turnstile.wait()
                while work.wanted:
                    work.wanted = False
                    again_at = await self._handle(timer)
            finally:
                del self._working[timer]
        except Exception:
            # A node that is cut off says nothing about the timer, whose claim will lapse.
            if self._news.healthy:
                await self._release(work.claim, self._back_off(timer))
            raise
        self.failing.pop(timer, None)
        await self._release(work.claim, again_at)

    async def _handle(self, timer: str) -> int | None:
        kind, _, subject = timer.partition(":")
        try:
            return await self.handlers[kind](subject)
        except Refusal as refusal:
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
            return None

    async def _release(self, claim: Claim, again_at: int | None) -> None:
        commit = Commit()
        commit.release(claim, again_at)
        await self._store.commit(commit)

    def _back_off(self, timer: str) -> int:
        """A timer is never given up, since a race or a tournament would then never end."""
        now = self._store.clock.now()
        # One that has not come back here for so long has been settled by another node.
        self.failing = {t: b for t, b in self.failing.items() if now < b.until + LONGEST_BACKOFF}
        last = self.failing.get(timer)
        wait = min(last.wait * 2, LONGEST_BACKOFF) if last else FIRST_BACKOFF
        self.failing[timer] = _Backoff(wait, now + wait)
        log.warning("a timer failed", kind=timer.partition(":")[0], retry_seconds=wait / 1000)
        return now + wait
