"""The way to Redis. Every failure to reach it comes out as `Unavailable`."""

import asyncio
import random
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any, TypeVar

from redis import exceptions

from samedeal_server.store.address import FollowingPool, close_pool, pool_for
from samedeal_server.store.clock import Clock
from samedeal_server.store.commit import DUE, Commit, Word
from samedeal_server.store.errors import Full, Unavailable
from samedeal_server.store.script import Script
from samedeal_server.values import Moment

T = TypeVar("T")

CLOCK = "sd:clock"

CONNECTIONS = 32
PATIENCE = 2.0
"""Seconds that Redis has for one exchange."""
ATTEMPTS = 40
PAGE = 200
"""Keys that a scan looks at in one exchange."""

_COMMIT = Script(__package__, "commit")
_NOW = Script(__package__, "now")
_PASSING = ("BUSY", "LOADING", "MASTERDOWN", "NOREPLICAS", "READONLY", "TRYAGAIN", "UNBLOCKED")


class Store:
    """Answers are as Redis gives them: texts, integers, lists and None."""

    def __init__(self, url: str) -> None:
        self.pool = pool_for(url, CONNECTIONS + 1)
        self.node = secrets.token_hex(6)
        self.clock = Clock()
        self.fault: Unavailable | None = None
        """Why the last heartbeat failed. While Redis is out of reach, requests fail at once."""
        self.fell_due = asyncio.Event()
        """Set when this node has scheduled something, so that it need not wait for a heartbeat."""
        self.patience = PATIENCE
        self._primary: tuple[str, int] | None = None
        self._turns = asyncio.Semaphore(CONNECTIONS)

    async def call(self, *command: Word | bytes) -> Any:
        return (await self.batch([command]))[0]

    async def batch(self, commands: Sequence[Sequence[Word | bytes]]) -> list[Any]:
        """Several commands in one round trip. They are not atomic."""
        if not commands:
            return []
        async with self._turns:
            if self.fault and not isinstance(self.fault, Full):
                raise Unavailable from self.fault.__cause__
            return await self._exchange(commands)

    async def run(
        self,
        script: Script,
        keys: Sequence[str],
        args: Sequence[Word | bytes] = (),
        *,
        heartbeat: bool = False,
    ) -> Any:
        """The heartbeat waits behind nothing, and is what finds out that Redis is back."""
        send = self._exchange if heartbeat else self.batch
        try:
            return (await send([("EVALSHA", script.sha, len(keys), *keys, *args)]))[0]
        except exceptions.NoScriptError:
            return (await send([("EVAL", script.source, len(keys), *keys, *args)]))[0]

    async def moment(self) -> Moment:
        """The race clock, as Redis has it."""
        return Moment(*await self.run(_NOW, [CLOCK]))

    async def now(self) -> int:
        return (await self.moment()).now

    async def scan(self, pattern: str) -> AsyncIterator[list[str]]:
        """Pages of keys. One key may come twice."""
        cursor = None
        while cursor != "0":
            cursor, keys = await self.call("SCAN", cursor or 0, "MATCH", pattern, "COUNT", PAGE)
            yield keys

    async def commit(self, commit: Commit) -> bool:
        """False if something that the commit expected has changed, and so nothing was written."""
        if commit and not await self.run(_COMMIT, [DUE], [commit.encode()]):
            return False
        if commit.dues:
            self.fell_due.set()
        for callback in commit.afterwards:
            callback()
        return True

    async def transact(self, decide: Callable[[Commit], Awaitable[T]]) -> T:
        """Read and decide until the commit that was decided on goes through."""
        for attempt in range(ATTEMPTS):
            commit = Commit()
            outcome = await decide(commit)
            if await self.commit(commit):
                return outcome
            await asyncio.sleep(random.uniform(0, 0.003 * attempt))
        raise Unavailable("too much is changing at once; try again")

    async def primary_moved(self) -> bool:
        """Ask the Sentinels, if any. A deposed primary takes writes until they get round to it."""
        if not isinstance(self.pool, FollowingPool):
            return False
        # Any new connection may have told the pool first, so its own address is no guide.
        before, self._primary = self._primary, await self.pool.get_master_address()
        moved = before not in (None, self._primary)
        if moved:
            await self.pool.disconnect()
        return moved

    async def close(self) -> None:
        await close_pool(self.pool)

    async def _exchange(self, commands: Sequence[Sequence[Word | bytes]]) -> list[Any]:
        connection = self.pool.get_available_connection()  # type: ignore[no-untyped-call]
        answers: list[Any] = []
        try:
            async with asyncio.timeout(self.patience):
                await self.pool.ensure_connection(connection)
                await connection.send_packed_command(
                    connection.pack_commands(commands), check_health=False
                )
                for _ in commands:
                    answers.append(await connection.read_response())
        except BaseException as error:
            # An answer that is still on its way must not reach the connection's next user.
            if len(commands) > 1 or not isinstance(error, exceptions.NoScriptError):
                await connection.disconnect(nowait=True)
            if failure := _as_unavailable(error):
                raise failure from error
            raise
        finally:
            await self.pool.release(connection)
        return answers


def _as_unavailable(error: BaseException) -> Unavailable | None:
    if isinstance(error, exceptions.OutOfMemoryError) or str(error).startswith(("OOM", "MISCONF")):
        return Full()
    lost = (exceptions.ConnectionError, exceptions.TimeoutError, exceptions.InvalidResponse)
    demoted = (exceptions.ReadOnlyError, exceptions.MasterDownError)
    if isinstance(error, (OSError, *lost, *demoted)):
        return Unavailable()
    if isinstance(error, exceptions.ResponseError) and str(error).startswith(_PASSING):
        return Unavailable()
    return None


def tag_of(key: str) -> str:
    """The code or the id between a key's braces."""
    return key.partition("{")[2].partition("}")[0]
