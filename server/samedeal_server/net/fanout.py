"""Fan-out: the connections on this node that follow one subject, brought up to date in passes."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Generic, TypeVar

from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture
from samedeal_server.runtime.background import Background, report
from samedeal_server.store.errors import Unavailable

SLICE, SLICE_BYTES = 100, 512 * 1024
"""The most viewers served, and bytes written, before the players' moves get a turn."""

V = TypeVar("V")


class Ration:
    """Bytes a second for one viewer. The larger their pictures, the further apart they come."""

    __slots__ = ("_spent_until", "rate")

    CARRIED = 0.3
    """Seconds of an unused ration that are kept, so that waiting for a pass wastes none."""

    def __init__(self, rate: int) -> None:
        self.rate, self._spent_until = rate, 0.0

    @property
    def has_some(self) -> bool:
        return self._spent_until <= time.monotonic()

    def spend(self, picture: Picture) -> Picture:
        since = max(self._spent_until, time.monotonic() - self.CARRIED)
        self._spent_until = since + len(picture.frame) / self.rate
        return picture


class Feed(ABC, Generic[V]):
    """A subclass says what one pass sends. Each viewer, a `V`, notes what it has been sent.

    Changes that come between two passes go out as one.
    """

    def __init__(self, background: Background, code: str = "") -> None:
        """A feed of which a node has only one needs no code."""
        self.code = code
        self.viewers: dict[Connection, V] = {}
        self._background = background
        self._wanted = False
        self._hurry: asyncio.Event | None = None
        """Set while passes are under way."""

    @property
    def ended(self) -> bool:
        """Whether little more will be sent, so that a connection keeps only a few like it."""
        return False

    @property
    @abstractmethod
    def pace(self) -> float:
        """Seconds from the start of one pass to the start of the next."""

    @abstractmethod
    async def _send_pass(self) -> None: ...

    def add(self, connection: Connection, viewer: V) -> V:
        self.viewers[connection] = viewer
        connection.follow(self)
        return viewer

    def drop(self, connection: Connection) -> None:
        """Called by a connection that unfollows this, or closes."""
        self.viewers.pop(connection, None)

    def wake(self, *, urgent: bool = False) -> None:
        """Have one more pass made. One that is `urgent` does not wait for the pace."""
        self._wanted = True
        if self._hurry is None:
            self._hurry = asyncio.Event()
            self._background.spawn(self._run(self._hurry))
        elif urgent:
            self._hurry.set()

    async def _each(self, size: int = 1) -> AsyncIterator[tuple[Connection, V]]:
        """The viewers, each of whom is about to be sent some `size` bytes."""
        at_a_time = max(1, min(SLICE, SLICE_BYTES // size))
        for count, (connection, viewer) in enumerate(list(self.viewers.items()), 1):
            if self.viewers.get(connection) is viewer:
                yield connection, viewer
            if count % at_a_time == 0:
                await asyncio.sleep(0)

    async def _run(self, hurry: asyncio.Event) -> None:
        try:
            while self._wanted and self.viewers:
                self._wanted = False
                hurry.clear()
                next_at = asyncio.get_running_loop().time() + self.pace
                try:
                    await self._send_pass()
                except Exception as error:
                    self._wanted |= isinstance(error, Unavailable)
                    report(error)
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(next_at):
                        await hurry.wait()
        finally:
            self._hurry = None
