"""Lets a crowd through a few at a time, so that the loop serves its sockets in between."""

import asyncio
from collections import deque


class Turnstile:
    def __init__(self, each_turn: int) -> None:
        self._each_turn, self._passed = each_turn, 0
        self._queue: deque[asyncio.Future[None]] = deque()

    async def wait(self) -> None:
        """Returns at once, unless enough have passed in this turn of the loop."""
        loop = asyncio.get_running_loop()
        if self._passed >= self._each_turn:
            self._queue.append(place := loop.create_future())
            await place
            return
        if not self._passed:
            loop.call_soon(self._turn)
        self._passed += 1

    def _turn(self) -> None:
        self._passed = 0
        while self._queue and self._passed < self._each_turn:
            if not (place := self._queue.popleft()).done():
                place.set_result(None)
                self._passed += 1
        if self._passed:
            asyncio.get_running_loop().call_soon(self._turn)
