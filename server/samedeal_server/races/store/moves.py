"""The gathered conditional append: all of a node's waiting moves in one script."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeAlias

import structlog

from samedeal_server.races.rules.journal import LEAVE, Entry
from samedeal_server.races.store.races import journal_key, race_key
from samedeal_server.store.commit import DUE
from samedeal_server.store.script import Script
from samedeal_server.store.store import CLOCK, Store

GATHER = 0.015
"""Seconds between writes while several moves are coming. A move on a quiet node goes at once."""
MOST = 1000
REFUSED = -1

Outcome: TypeAlias = int | Exception
"""The time at which an entry was stored, or `REFUSED`, or why it is not known whether it was."""
Waiting: TypeAlias = tuple[str, str, Entry, Callable[[Outcome], object]]

_APPEND = Script(__package__, "append")

log = structlog.get_logger()


class MoveWriter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[Waiting] = []
        self._wanted = asyncio.Event()

    def append(self, code: str, tip: str, entry: Entry, then: Callable[[Outcome], object]) -> None:
        """Store an entry if `tip` is still its seat's newest. A callback costs less than a task."""
        if not self._waiting:
            self._wanted.set()
        self._waiting.append((code, tip, entry, then))

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            began = time.monotonic()
            batch, self._waiting = self._waiting[:MOST], self._waiting[MOST:]
            if not self._waiting:
                self._wanted.clear()
            for waiting, outcome in zip(batch, await self._write(batch), strict=True):
                try:
                    waiting[-1](outcome)
                except Exception:
                    log.exception("a stored move could not be answered")
            if len(batch) + len(self._waiting) > 1 and len(self._waiting) < MOST:
                await asyncio.sleep(GATHER - (time.monotonic() - began))

    async def _write(self, batch: list[Waiting]) -> list[Outcome]:
        keys, orders = [CLOCK, DUE], []
        for code, tip, entry, _ in batch:
            kind = ("leave" if entry.move == LEAVE else "stop") if entry.stops else "move"
            keys += race_key(code), journal_key(code)
            orders.append(f"{code},{tip},{kind},{entry.untimed()}")
        try:
            answers = await self._store.run(_APPEND, keys, [self._store.node, "\n".join(orders)])
        except Exception as error:
            return [error] * len(batch)
        if answers.pop():
            self._store.fell_due.set()
        return list(answers)
