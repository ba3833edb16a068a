"""Reading all that the store holds as of one moment, and putting such a reading in its place.

Keys are read as plain values rather than with `DUMP`, which only the same Redis can load.
"""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import AsyncExitStack, suppress
from itertools import count, islice
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, Field, model_validator
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from samedeal_server.ladder.store.leaderboards import SETTLED_FIRST
from samedeal_server.store.commit import DUE, Word
from samedeal_server.store.errors import Unavailable
from samedeal_server.store.format import FORMAT_KEY
from samedeal_server.store.news import NODES
from samedeal_server.store.script import Script
from samedeal_server.store.store import CLOCK, PAGE, Store

T = TypeVar("T")

PREFIX = "sd:"
STAGING = "sd:restoring:"
RESTORER = f"{STAGING}now"
UNSAVED = STAGING, "sd:client:"
"""What a restore left, and the copy of the web client, which each node makes again."""
PASSING = *UNSAVED, FORMAT_KEY, CLOCK, DUE, SETTLED_FIRST, "sd:deals:", "sd:webhook"
"""A store that holds only these has no data to lose. A node writes them with nobody there."""
WORDS = 1000
"""The most words in one write. It is even, so that no pair is split."""
FREE_ROUNDS, ROUNDS = 3, 12
PAUSE = 1000
"""Milliseconds for which writes may be held. Redis lets them go by itself if the backup dies."""
WRITERS = {"string": "SET", "hash": "HSET", "set": "SADD", "zset": "ZADD", "list": "RPUSH"}

_READ = Script(__package__, "read_keys")
_SWAP = Script(__package__, "swap_keys")


class Item(BaseModel):
    key: Annotated[str, Field(pattern=f"^{PREFIX}")]
    kind: Literal["none", "string", "hash", "set", "zset", "list"]
    """`none` says that a key given earlier has gone."""
    words: list[str]
    """What follows the key in the command that would write it."""
    expires_at: int | None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        size, paired = len(self.words), self.kind in ("hash", "zset")
        if (size == 0) != (self.kind == "none") or (paired and size % 2):
            raise ValueError("a value is incomplete")
        if self.kind == "string" and size > 1:
            raise ValueError("a string has one word")
        return self


async def nodes_running(store: Store) -> int:
    return int((await store.call("PUBSUB", "NUMSUB", NODES))[1])


async def count_keys(store: Store) -> int:
    """At most so many are Same Deal's."""
    return int(await store.call("DBSIZE"))


async def holds_data(store: Store) -> bool:
    async for keys in store.scan(f"{PREFIX}*"):
        if any(not key.startswith(PASSING) for key in keys):
            return True
    return False


async def read_all(store: Store) -> AsyncGenerator[Item, None]:
    """Every key, while play goes on. A later item replaces an earlier one with the same key.

    Redis names each key that changes meanwhile, and those are read again until none has changed.
    On a busy store that takes a short pause in writes.
    """
    connection = store.pool.make_connection()  # type: ignore[no-untyped-call]
    async with AsyncExitStack() as stack:
        stack.push_async_callback(connection.disconnect)
        changes = _Changes(connection, store.patience)
        await changes.track()
        async for keys in store.scan(f"{PREFIX}*"):
            for item in await _read(store, keys):
                yield item
            await changes.gather()
        for round in count():
            if not (changed := await changes.take()):
                return
            if round == ROUNDS:
                raise Unavailable("the store changes faster than it can be read; try again")
            if round >= FREE_ROUNDS:
                await store.call("CLIENT", "PAUSE", PAUSE, "WRITE")
                stack.push_async_callback(store.call, "CLIENT", "UNPAUSE")
            for keys in _pages(changed, PAGE):
                for item in await _read(store, keys):
                    yield item


async def replace_all(store: Store, items: Iterable[Item]) -> int:
    """All or nothing: the items are written aside, then swapped in. Returns how many keys."""
    aside = f"{STAGING}{secrets.token_hex(6)}:"
    # What an interrupted restore left may be all that fills the store. One still running fails.
    await store.call("UNLINK", RESTORER)
    await _discard(store, STAGING)
    try:
        await store.call("SET", RESTORER, aside)
        for page in _pages(items, PAGE):
            await _write_together(store, [write for item in page for write in _writes(aside, item)])
        if (keys := await store.run(_SWAP, [RESTORER], [PREFIX, aside, NODES])) < 0:
            raise Unavailable("a node or another restore started meanwhile; nothing has changed")
    except BaseException:
        with suppress(Unavailable, RedisError):
            await _discard(store, aside)
            if await store.call("GET", RESTORER) == aside:
                await store.call("UNLINK", RESTORER)
        raise
    return int(keys)


async def discard_interrupted_restore(store: Store) -> None:
    """For a node that has started. A restore that is still running fails, as it would anyway."""
    if aside := await store.call("GET", RESTORER):
        await store.call("UNLINK", RESTORER)
        await _discard(store, aside)


class _Changes:
    """The keys that have changed, as Redis reports them on a connection kept for that."""

    def __init__(self, connection: AbstractConnection, patience: float) -> None:
        self._connection, self._patience = connection, patience
        self._keys: set[str] = set()

    async def track(self) -> None:
        connection = self._connection
        async with asyncio.timeout(self._patience):
            await connection.connect()  # type: ignore[no-untyped-call]
            await connection.send_command("CLIENT", "ID")
            myself = await connection.read_response()
            for command in (
                ("CLIENT", "TRACKING", "ON", "REDIRECT", myself, "BCAST", "PREFIX", PREFIX),
                ("SUBSCRIBE", "__redis__:invalidate"),
            ):
                await connection.send_command(*command)
                await connection.read_response()

    async def gather(self) -> None:
        """A change that came before an answered read is reported before this ping's answer."""
        async with asyncio.timeout(self._patience):
            await self._connection.send_command("PING")
            while (report := await self._connection.read_response())[0] != "pong":
                if not isinstance(report, list) or report[2] is None:
                    raise Unavailable("the store was emptied or replaced during the backup")
                self._keys.update(report[2])

    async def take(self) -> set[str]:
        await self.gather()
        keys, self._keys = self._keys, set()
        return keys


async def _read(store: Store, keys: list[str]) -> list[Item]:
    keys = [key for key in keys if not key.startswith(UNSAVED)]
    rows = await store.run(_READ, keys) if keys else []
    return [
        Item(key=key, kind=kind, words=words, expires_at=expiry if expiry > 0 else None)
        for key, (kind, expiry, words) in zip(keys, rows, strict=True)
    ]


def _writes(aside: str, item: Item) -> Iterator[tuple[Word, ...]]:
    key = aside + item.key
    if item.kind != "string":
        yield "UNLINK", key
    for words in _pages(item.words, WORDS):
        yield WRITERS[item.kind], key, *words
    if item.expires_at:
        yield "PEXPIREAT", key, item.expires_at


async def _write_together(store: Store, writes: list[tuple[Word, ...]]) -> None:
    """As one transaction they are synced to the disk once, not at each read from the socket."""
    for answer in (await store.batch([("MULTI",), *writes, ("EXEC",)]))[-1]:
        if isinstance(answer, RedisError):
            raise answer


async def _discard(store: Store, prefix: str) -> None:
    async for keys in store.scan(f"{prefix}*"):
        if keys:
            await store.call("UNLINK", *keys)


def _pages(things: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(things)
    while page := list(islice(rest, size)):
        yield page
