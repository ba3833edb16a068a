"""Tasks that nobody awaits."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import structlog

from samedeal_server.store.errors import Unavailable

log = structlog.get_logger()


class Background:
    """Keeps each task alive, logs its failure, and cancels what is left when the node stops."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def every(self, seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
        """Repeat a chore, whether or not its last turn failed."""

        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    await chore()
                except Exception as error:
                    report(error)

        self.spawn(repeat())

    async def stop(self) -> None:
        while tasks := [task for task in self._tasks if not task.done()]:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=1)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            report(error)


def report(error: BaseException) -> None:
    # The heartbeat reports an outage once, for everything that it interrupts.
    if not isinstance(error, Unavailable):
        log.error("background work failed", exc_info=error)
