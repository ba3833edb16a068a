"""The gathered conditional append: all of a node's waiting moves in one script."""

import asyncio
import time

from samedeal_server.races.journal import LEAVE, Entry
from samedeal_server.store.commit import DUE
from samedeal_server.store.errors import Unavailable
from samedeal_server.store.races import journal_key, race_key
from samedeal_server.store.script import Script
from samedeal_server.store.store import CLOCK, Store

GATHER = 0.005
"""Seconds between writes while several moves are coming. A move on a quiet node goes at once."""
MOST = 1000
REFUSED = -1

_APPEND = Script("append")


class MoveWriter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[tuple[str, str, Entry, asyncio.Future[int]]] = []
        self._wanted = asyncio.Event()

    def append(self, code: str, tip: str, entry: Entry) -> asyncio.Future[int]:
        """Resolves to the entry's time once it is stored, or to `REFUSED`."""
        stored: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._waiting.append((code, tip, entry, stored))
        self._wanted.set()
        return stored

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            began = time.monotonic()
            batch, self._waiting = self._waiting[:MOST], self._waiting[MOST:]
            if not self._waiting:
                self._wanted.clear()
            await self._write(batch)
            if len(batch) + len(self._waiting) > 1 and len(self._waiting) < MOST:
                await asyncio.sleep(GATHER - (time.monotonic() - began))

    async def _write(self, batch: list[tuple[str, str, Entry, asyncio.Future[int]]]) -> None:
        keys, args = [CLOCK, DUE], [self._store.node]
        for code, tip, entry, _ in batch:
            kind = "leave" if entry.move == LEAVE else "stop" if entry.stops else "move"
            keys += race_key(code), journal_key(code)
            args += code, tip, kind, entry.untimed()
        try:
            *times, fell_due = await self._store.run(_APPEND, keys, args)
        except Exception as error:
            for *_, stored in batch:
                if not stored.done():
                    told = isinstance(error, Unavailable)
                    stored.set_exception(Unavailable(str(error)) if told else error)
            return
        if fell_due:
            self._store.fell_due.set()
        for (*_, stored), at in zip(batch, times, strict=True):
            if not stored.done():
                stored.set_result(at)
