"""Batches the commands waiting on one subject into one commit, or 500 joins would collide."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from samedeal_protocol.errors import Refusal
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit

Command = TypeVar("Command")
State = TypeVar("State")


@dataclass
class Pending(Generic[Command]):
    command: Command
    by_timer: bool
    """Whether it comes from the subject's own timer, which the scheduler will then set again."""
    refusal: Refusal | None = None
    """Set by whoever decides, to refuse this command and let the others through."""
    done: asyncio.Future[Any] = field(default_factory=asyncio.Future)


class CommandBatcher(Generic[Command, State]):
    def __init__(
        self,
        runtime: Runtime,
        decide: Callable[[str, list[Pending[Command]], Commit], Awaitable[State]],
    ) -> None:
        self._store, self._background, self._decide = runtime.store, runtime.background, decide
        self._waiting: dict[str, list[Pending[Command]]] = {}

    async def run(self, code: str, command: Command, *, by_timer: bool = False) -> State:
        """What `decide` gave, once its commit has been stored."""
        if code not in self._waiting:
            self._waiting[code] = []
            self._background.spawn(self._serve(code))
        self._waiting[code].append(pending := Pending(command, by_timer))
        state: State = await pending.done
        return state

    async def _serve(self, code: str) -> None:
        try:
            while batch := self._waiting[code]:
                self._waiting[code] = []
                state, failure = None, None
                try:
                    state = await self._store.transact(partial(self._decide, code, batch))
                except Exception as error:
                    failure = error
                for pending in batch:
                    if pending.done.done():
                        continue
                    if fault := failure or pending.refusal:
                        pending.done.set_exception(fault)
                    else:
                        pending.done.set_result(state)
        finally:
            del self._waiting[code]
