"""This node's copies of the subjects that it has a use for, kept current by the news."""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol, TypeVar

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.turnstile import Turnstile

LINGER = 10.0
"""Seconds that a copy outlives its last use."""


class Listener(Protocol):
    def times_moved(self) -> None:
        """An outage has changed the Unix time of every deadline."""


L = TypeVar("L", bound=Listener)


class Cached(ABC, Generic[L]):
    """One subject's copy. It stays for as long as it has a listener."""

    def __init__(self, runtime: Runtime) -> None:
        self.listener: L | None = None
        self.used_at = time.monotonic()
        self.stale = False
        """Set when something may have been missed, until a refresh has begun that will find it."""
        self._store, self._background = runtime.store, runtime.background
        self._refreshing = asyncio.Lock()

    @abstractmethod
    def hear(self, news: str) -> None:
        """Take a message from the subject's channel."""

    @abstractmethod
    async def _reread(self) -> None:
        """Keep what arrives during the read. What was known before it, and is missing from it,
        was lost in a failover, and is dropped.
        """

    def refresh_soon(self) -> None:
        if not self.stale:
            self.stale = True
            self._background.spawn(self.refresh())

    async def refresh(self) -> None:
        """Callers who wait together share one read. Of an expired subject the last copy stands."""
        self.stale = True
        async with self._refreshing:
            if not self.stale:
                return
            self.stale = False
            try:
                await self._reread()
            except Refusal as refusal:
                self.stale = refusal.code != ErrorCode.NOT_FOUND
                if self.stale:
                    raise


C = TypeVar("C", bound=Cached[Any])


class Cache(ABC, Generic[C]):
    def __init__(self, runtime: Runtime) -> None:
        self.by_code: dict[str, C] = {}
        self._runtime, self._news = runtime, runtime.news
        self._opening: dict[str, asyncio.Task[C]] = {}
        self._turnstile = Turnstile(4)
        """A round's races are all opened at once."""
        runtime.news.after_gap.append(self._refresh_all)
        runtime.scheduler.after_outage.append(self._announce_new_times)

    @abstractmethod
    def _channel(self, code: str) -> str:
        """Refuses a text that cannot be a code."""

    @abstractmethod
    async def _load(self, code: str) -> C: ...

    async def open(self, code: str) -> C:
        if (cached := self.by_code.get(code)) is None:
            if code not in self._opening:
                self._opening[code] = asyncio.create_task(self._open(code, self._channel(code)))
            cached = await self._opening[code]
        cached.used_at = time.monotonic()
        return cached

    async def sweep(self) -> None:
        """Drop the copies that are not in use, and read again those that are stale."""
        unused_since = time.monotonic() - LINGER
        for code, cached in list(self.by_code.items()):
            if not cached.listener and cached.used_at < unused_since:
                del self.by_code[code]
                self._news.forget(self._channel(code))
            elif cached.stale and not self._runtime.store.fault:
                self._runtime.background.spawn(cached.refresh())

    async def _open(self, code: str, channel: str) -> C:
        early: list[str] = []
        try:
            self._news.listen(channel, early.append)
            await self._news.caught_up()
            await self._turnstile.wait()
            gaps = self._news.gaps
            cached = self.by_code[code] = await self._load(code)
        except BaseException:
            self._news.forget(channel)
            raise
        finally:
            del self._opening[code]
        self._news.listen(channel, cached.hear)
        for news in early:
            cached.hear(news)
        if gaps != self._news.gaps:
            cached.refresh_soon()
        return cached

    def _refresh_all(self) -> None:
        for cached in self.by_code.values():
            cached.refresh_soon()

    def _announce_new_times(self) -> None:
        for cached in list(self.by_code.values()):
            if cached.listener:
                cached.listener.times_moved()
