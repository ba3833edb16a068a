"""Work that would hold the GIL for too long, done in a process that lasts no longer than it."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, cast

T = TypeVar("T")

PATIENCE = 60
"""Seconds."""

# It waits for nothing but its input, so it also ends by itself if the node is killed.
_WORKER = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer)(), sys.stdout.buffer)"


class Apart:
    def __init__(self, at_once: int) -> None:
        self._turns = asyncio.Semaphore(at_once)

    async def run(self, work: Callable[[], T]) -> T:
        """The work and its outcome must be picklable."""
        command = [sys.executable, "-P", "-c", _WORKER]
        async with self._turns:
            # A thread's `subprocess` uses vfork, where the event loop's own would copy the node.
            done = await asyncio.to_thread(
                subprocess.run,
                command,
                input=pickle.dumps(work),
                capture_output=True,
                timeout=PATIENCE,
            )
        if done.returncode:
            said = done.stderr.decode(errors="replace")[-500:]
            raise RuntimeError(f"a worker process exited with {done.returncode}: {said}")
        return cast(T, pickle.loads(done.stdout))
