"""Commands that wait on one subject share a commit, or 500 joins at once would collide."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from samedeal_protocol.errors import Refusal
from samedeal_server.runtime.background import Background
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


@dataclass(kw_only=True)
class Errand:
    done: asyncio.Future[Any] = field(default_factory=asyncio.Future)
    refusal: Refusal | None = None
    """Set by whoever decides, to refuse this errand and let the others through."""


E = TypeVar("E", bound=Errand)
State = TypeVar("State")


class Errands(Generic[E, State]):
    def __init__(
        self,
        store: Store,
        background: Background,
        decide: Callable[[str, list[E], Commit], Awaitable[State]],
    ) -> None:
        self._store, self._background, self._decide = store, background, decide
        self._waiting: dict[str, list[E]] = {}

    async def run(self, code: str, errand: E) -> State:
        """The subject as it is once the errand has been stored."""
        if code not in self._waiting:
            self._waiting[code] = []
            self._background.spawn(self._serve(code))
        self._waiting[code].append(errand)
        state: State = await errand.done
        return state

    async def _serve(self, code: str) -> None:
        try:
            while errands := self._waiting[code]:
                self._waiting[code] = []
                state, failure = None, None
                try:
                    state = await self._store.transact(partial(self._decide, code, errands))
                except Exception as error:
                    failure = error
                for errand in errands:
                    if errand.done.done():
                        continue
                    if fault := failure or errand.refusal:
                        errand.done.set_exception(fault)
                    else:
                        errand.done.set_result(state)
        finally:
            del self._waiting[code]
