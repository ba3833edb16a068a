"""What an accepted socket has, whether it still speaks HTTP or has become a WebSocket."""

import asyncio
import time
from abc import ABC, abstractmethod
from typing import cast

from websockets.frames import CloseCode


class Socket(asyncio.Protocol, ABC):
    __slots__ = ("_sockets", "behind_since", "heard_at", "transport")

    def __init__(self, sockets: set["Socket"]) -> None:
        """It is in `sockets` for as long as it is open."""
        self._sockets = sockets
        self.heard_at = time.monotonic()
        """When a whole request or frame last came."""
        self.behind_since: float | None = None
        """Since when more has been waiting to be sent than the buffer allows."""

    @abstractmethod
    def close(self, code: CloseCode, reason: str) -> None:
        """Close in good order. Only a WebSocket can be told why."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._sockets.add(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._sockets.discard(self)

    def pause_writing(self) -> None:
        """A client that does not read is not read either, or its answers would pile up."""
        self.behind_since = time.monotonic()
        self.transport.pause_reading()
