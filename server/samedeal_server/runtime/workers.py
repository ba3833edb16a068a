"""Worker processes, for work that would hold the GIL too long, and the queue in front of them."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import IntEnum
from itertools import count
from typing import Any, NamedTuple, TypeVar

import structlog

from samedeal_protocol.errors import ErrorCode, Refusal

T = TypeVar("T")

PATIENCE = 60.0
"""Seconds after which a worker is taken to have hung."""
TRIES = 2

log = structlog.get_logger()


class Urgency(IntEnum):
    ROUND = 0
    """The deals of a round that is due."""
    PLAYER = 1
    """A hint, or a deal that a player is waiting for."""
    ORDER = 2
    """The deals of a round to come."""
    BOT = 3
    """The plans of house experts."""
    BULK = 4
    """An analysis."""
    FORECAST = 5
    """One board of a forecast, or its sums."""
    COACH = 6
    """One move of a finished game."""
    IDLE = 7
    """Stocking the pools, a coming round's playable deals, and examining games for foresight."""


_ASKED_FOR = Urgency.PLAYER, Urgency.BULK
"""What may be refused. The node's own work never is, and keeps only a few calls in the queue."""


class _Job(NamedTuple):
    urgency: Urgency
    number: int
    call: Callable[[], Any]
    done: asyncio.Future[Any]


class Worker:
    """One process, started when it is first needed. Its pipes block, so a thread waits on them."""

    def __init__(self, arguments: Sequence[str], patience: float | None = None) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._arguments, self._patience = arguments, patience
        self._thread = ThreadPoolExecutor(1, "worker")

    async def ask(self, call: Callable[[], Any]) -> Any:
        """The call's result or its exception. Raises if the process dies or hangs."""
        if self.process is None:
            self.process = _spawn(self._arguments)
        async with asyncio.timeout(self._patience or PATIENCE):
            return await asyncio.wrap_future(self._thread.submit(_exchange, self.process, call))

    def kill(self) -> None:
        if process := self.process:
            self.process = None
            process.kill()
            self._thread.submit(_bury, process)

    def close(self) -> None:
        self.kill()
        self._thread.shutdown()


class Workers:
    def __init__(
        self,
        name: str,
        processes: int,
        queue: int,
        *,
        niceness: int = 0,
        preload: Sequence[str] = (),
        stay: bool = True,
    ) -> None:
        """A process that does not `stay` gives back its memory as soon as the queue is empty."""
        self.workers = [Worker([str(niceness), *preload]) for _ in range(processes)]
        self._name, self._most, self._stay = name, queue, stay
        self._jobs: asyncio.PriorityQueue[_Job] = asyncio.PriorityQueue()
        self._numbers = count()
        self._queued: Counter[Urgency] = Counter()

    @property
    def waiting(self) -> int:
        """Calls in the queue, apart from the node's own work."""
        return sum(self._queued[urgency] for urgency in _ASKED_FOR)

    def ahead_of(self, urgency: Urgency) -> int:
        """How many calls in the queue would go before a new one."""
        return sum(calls for other, calls in self._queued.items() if other <= urgency)

    async def call(self, call: Callable[[], T], urgency: Urgency = Urgency.PLAYER) -> T:
        """Run a call that can be pickled. It is never interrupted, so keep each one short."""
        # Bulk work may fill only half the queue, so that it cannot shut players out.
        most = self._most if urgency == Urgency.PLAYER else (self._most + 1) // 2
        if urgency in _ASKED_FOR and self.waiting >= most:
            raise Refusal(ErrorCode.RATE_LIMITED, f"{self._name} is busy; try again in a moment")
        self._queued[urgency] += 1
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait(_Job(urgency, next(self._numbers), call, done))
        return await done

    async def run(self) -> None:
        """Serve the queue until cancelled, and then end the processes."""
        try:
            await asyncio.gather(*map(self._serve, self.workers))
        finally:
            for worker in self.workers:
                worker.close()

    async def _serve(self, worker: Worker) -> None:
        while True:
            job = await self._jobs.get()
            self._queued[job.urgency] -= 1
            if job.done.done():
                continue
            answer = await self._answer(worker, job.call)
            if not self._stay and self._jobs.empty():
                worker.kill()
            with suppress(asyncio.InvalidStateError):
                if isinstance(answer, Exception):
                    job.done.set_exception(answer)
                else:
                    job.done.set_result(answer)

    async def _answer(self, worker: Worker, call: Callable[[], Any]) -> Any:
        for _ in range(TRIES):
            try:
                return await worker.ask(call)
            except Exception as error:
                failure = type(error).__name__
                log.warning("a worker failed and is being replaced", of=self._name, error=failure)
                worker.kill()
        return Refusal(ErrorCode.UNAVAILABLE, f"{self._name} has failed; try again")


def _spawn(arguments: Sequence[str]) -> subprocess.Popen[bytes]:
    """The child gets no file of the node's but its two pipes and the log, and no Ctrl-C."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("SAMEDEAL_")}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "samedeal_server.runtime.worker", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**environment, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        process_group=0,
    )


def _exchange(process: subprocess.Popen[bytes], call: Callable[[], Any]) -> Any:
    assert process.stdin and process.stdout
    process.stdin.write(pickle.dumps(call))
    process.stdin.flush()
    return pickle.load(process.stdout)


def _bury(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        pass
