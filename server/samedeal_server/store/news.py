"""This node's one subscription to Redis.

News is only a hint. Whenever some may have been missed, everyone is told to read the state again.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

import structlog
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from samedeal_server.store.errors import Unavailable, cause_of
from samedeal_server.store.store import Store

NODES = "sd:nodes"
"""Nothing is sent here. Every node subscribes, so that the nodes can be counted."""
ADMINS = "sd:admins"
"""Where `samedeal admin` subscribes instead, so that it is not counted as a node."""

PING = 1.0
SILENCE = 3.0
"""Seconds without an answer to a ping after which the subscription counts as dead."""
RETRY = 0.2

log = structlog.get_logger()


def call_each(callbacks: Iterable[Callable[[], object]]) -> None:
    """One that fails stops neither the others nor the loop that keeps the node alive."""
    for callback in callbacks:
        try:
            callback()
        except Exception:
            log.exception("catching up failed")


class News:
    def __init__(self, store: Store) -> None:
        self.live = asyncio.Event()
        self.gaps = 0
        self.after_gap: list[Callable[[], object]] = []
        self._store = store
        self._readers: dict[str, Callable[[str], object]] = {}
        self._connection: AbstractConnection | None = None
        self._orders: asyncio.Queue[tuple[str, ...]] = asyncio.Queue()
        self._pongs: deque[asyncio.Future[None] | None] = deque()
        self._heard_at = 0.0
        self._reported = False

    @property
    def healthy(self) -> bool:
        """Whether this node both reaches the store and hears from it."""
        return self._store.fault is None and self.live.is_set()

    def listen(self, channel: str, reader: Callable[[str], object]) -> None:
        """A channel has one reader. Await `caught_up` before reading the state that it reports."""
        if self._connection and channel not in self._readers:
            self._orders.put_nowait(("SUBSCRIBE", channel))
        self._readers[channel] = reader

    def forget(self, channel: str) -> None:
        if self._readers.pop(channel, None) and self._connection:
            self._orders.put_nowait(("UNSUBSCRIBE", channel))

    async def caught_up(self) -> None:
        """Return once every channel listened to so far is really subscribed."""
        if self._store.fault and not self.live.is_set():
            raise Unavailable
        try:
            async with asyncio.timeout(self._store.patience):
                await self.live.wait()
                await self._ping()
        except TimeoutError:
            raise Unavailable from None

    def reconnect(self) -> None:
        if self._connection:
            self._orders.put_nowait(("QUIT",))

    async def run(self, among: str = NODES) -> None:
        while True:
            connection = self._store.pool.make_connection()  # type: ignore[no-untyped-call]
            try:
                async with asyncio.timeout(self._store.patience):
                    await connection.connect()
                await self._serve(connection, among)
            except* (OSError, RedisError, Unavailable) as errors:
                if not self._reported:
                    self._reported = True
                    log.warning("the subscription is lost", cause=cause_of(errors.exceptions[0]))
            finally:
                self._abandon()
                with suppress(OSError, RedisError):
                    await connection.disconnect(nowait=True)
            await asyncio.sleep(RETRY)

    async def _serve(self, connection: AbstractConnection, among: str) -> None:
        self._connection, self._heard_at = connection, time.monotonic()
        self._orders.put_nowait(("SUBSCRIBE", among, *self._readers))
        async with asyncio.TaskGroup() as tasks:
            for job in (self._read(connection), self._write(connection), self._check()):
                tasks.create_task(job)
            await self._ping()
            self.live.set()
            self.gaps += 1
            if self._reported:
                self._reported = False
                log.info("the subscription is back")
            call_each(self.after_gap)

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            kind, *rest = await connection.read_response()
            self._heard_at = time.monotonic()
            if kind == "message" and (reader := self._readers.get(rest[0])):
                try:
                    reader(rest[1])
                except Exception:
                    log.exception("news could not be handled")
            elif kind == "pong" and (pong := self._pongs.popleft()) and not pong.done():
                pong.set_result(None)

    async def _write(self, connection: AbstractConnection) -> None:
        while True:
            orders = [await self._orders.get()]
            orders += [self._orders.get_nowait() for _ in range(self._orders.qsize())]
            # Sending on a closed connection would open a new one, without the subscriptions.
            if ("QUIT",) in orders or not connection.is_connected:
                raise Unavailable
            await connection.send_packed_command(
                connection.pack_commands(orders), check_health=False
            )

    async def _check(self) -> None:
        while time.monotonic() - self._heard_at < SILENCE:
            self._pongs.append(None)
            self._orders.put_nowait(("PING",))
            await asyncio.sleep(PING)
        raise Unavailable(f"no answer for {SILENCE:g} s")

    def _ping(self) -> asyncio.Future[None]:
        """Redis answers in order, so the pong means that all before it has been done."""
        if not self._connection:
            raise Unavailable
        pong: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._pongs.append(pong)
        self._orders.put_nowait(("PING",))
        return pong

    def _abandon(self) -> None:
        self.live.clear()
        self._connection, self._orders = None, asyncio.Queue()
        while self._pongs:
            if (pong := self._pongs.popleft()) and not pong.done():
                pong.set_exception(Unavailable())
