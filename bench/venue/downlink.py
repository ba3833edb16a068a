"""One queue that everything sent to the room waits in."""

import asyncio
import math
from collections import Counter
from collections.abc import Callable

SEGMENT, HEADERS = 1448, 52
"""Bytes of data in a full packet, and of its IP and TCP headers."""


class Downlink:
    def __init__(self, megabits: float) -> None:
        self._rate = megabits * 1e6 / 8
        self._free_at = 0.0
        self.seconds: Counter[int] = Counter()
        """The bytes that came through in each second of the loop's clock."""

    def carry(self, data: bytes, deliver: Callable[[bytes], object]) -> int:
        """Gives the bytes that it takes on the line."""
        loop = asyncio.get_running_loop()
        size = len(data) + HEADERS * math.ceil(len(data) / SEGMENT)
        self._free_at = max(self._free_at, loop.time()) + size / self._rate
        self.seconds[int(self._free_at)] += size
        loop.call_at(self._free_at, deliver, data)
        return size

    async def carried(self, data: bytes) -> int:
        arrived: asyncio.Future[bytes] = asyncio.Future()
        size = self.carry(data, lambda data: arrived.done() or arrived.set_result(data))
        await arrived
        return size
