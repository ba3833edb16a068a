"""The gathered conditional append: all of a node's waiting moves in one script."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeAlias

import structlog

from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.store.commit import DUE
from samedeal_server.store.script import Script
from samedeal_server.store.store import CLOCK, Store

GATHER = 0.008
"""Seconds between writes while several moves are coming. A move on a quiet node goes at once."""
MOST = 1000
REFUSED = -1

Appended: TypeAlias = int | Exception
"""The time at which a line was stored, or `REFUSED`, or why it is not known whether it was."""
Waiting: TypeAlias = tuple[str, str, JournalLine, Callable[[Appended], object]]

_APPEND = Script(__package__, "append")

log = structlog.get_logger()


class MoveWriter:
    def __init__(self, store: Store) -> None:
        self.pause: Callable[[float], Awaitable[None]] = asyncio.sleep
        """How to spend the seconds between two writes."""
        self._store = store
        self._waiting: list[Waiting] = []
        self._wanted = asyncio.Event()

    def append(
        self, code: str, tip: str, line: JournalLine, then: Callable[[Appended], object]
    ) -> None:
        """Store a line if `tip` is still its seat's newest. A callback costs less than a task."""
        if not self._waiting:
            self._wanted.set()
        self._waiting.append((code, tip, line, then))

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
                await self.pause(GATHER - (time.monotonic() - began))

    async def _write(self, batch: list[Waiting]) -> list[Appended]:
        orders = "\n".join([f"{code},{tip},{line.untimed()}" for code, tip, line, _ in batch])
        try:
            answers = await self._store.run(_APPEND, [CLOCK, DUE], [self._store.node, orders])
        except Exception as error:
            return [error] * len(batch)
        if answers.pop():
            self._store.fell_due.set()
        return list(answers)
