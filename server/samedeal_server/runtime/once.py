"""Building something once, however many ask for it and however close together."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache

KEPT = 64 * 2**20
"""Bytes."""


class Sized(Protocol):
    @property
    def size(self) -> int:
        """In bytes."""


T = TypeVar("T", bound=Sized)


class BuiltOnce:
    """A key must change with whatever its value depends on. The least used values are let go."""

    def __init__(self) -> None:
        self._built: LRUCache[Hashable, Any] = LRUCache(KEPT, getsizeof=lambda value: value.size)
        self._building: dict[Hashable, asyncio.Task[Any]] = {}

    async def get(self, key: Hashable, build: Callable[[], Coroutine[Any, Any, T]]) -> T:
        value: T | None = self._built.get(key)
        if value is None:
            if key not in self._building:
                self._building[key] = asyncio.create_task(self._build(key, build))
            value = await asyncio.shield(self._building[key])
        return value

    async def _build(self, key: Hashable, build: Callable[[], Coroutine[Any, Any, T]]) -> T:
        try:
            value = await build()
        finally:
            del self._building[key]
        # One that is larger than all that may be kept is refused.
        with suppress(ValueError):
            self._built[key] = value
        return value
