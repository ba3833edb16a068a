"""The lightest WebSocket client that will do, so that the load leaves the cores to the server."""

import asyncio
import struct
from collections.abc import Callable
from typing import Any, cast

from pydantic_core import from_json, to_json

from samedeal_protocol import VERSION

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: c2FtZWRlYWwgYmVuY2ggIQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
TEXT, PING, PONG, FINAL, MASKED = 0x1, 0x9, 0xA, 0x80, 0x80


class Talker(asyncio.Protocol):
    def __init__(self) -> None:
        self.on_push: Callable[[bytes], object] = lambda message: None
        """Gets every message but the reply to `ask`, unparsed."""
        self.upgraded: asyncio.Future[None] = asyncio.Future()
        self.id = self.token = ""
        self.bytes_sent = self.bytes_received = 0
        """With their WebSocket framing, and without TCP's."""
        self._buffer = b""
        self._reply: asyncio.Future[bytes] | None = None

    @classmethod
    async def greeted(cls, port: int, token: str | None = None) -> "Talker":
        _, talker = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        await talker.upgraded
        try:
            welcome = await talker.ask("hello", token=token, protocol=VERSION)
        except RuntimeError:
            # An older version, measured with --against.
            welcome = await talker.ask("hello", token=token)
        talker.id, talker.token = welcome["player"]["id"], welcome["token"]
        return talker

    async def ask(self, type: str, **fields: Any) -> Any:
        return from_json(await self.ask_unparsed(type, **fields))

    async def ask_unparsed(self, type: str, **fields: Any) -> bytes:
        self._reply = asyncio.Future()
        self.send(to_json({"type": type, "id": "asked", **fields}))
        reply = await asyncio.wait_for(self._reply, 60)
        if reply.startswith(b'{"type":"error"'):
            raise RuntimeError(f"{type} was refused: {reply.decode()}")
        return reply

    def send(self, data: bytes, opcode: int = TEXT) -> None:
        """The mask is all zeros, so the data goes as it is."""
        if len(data) < 126:
            head = struct.pack("!BBI", FINAL | opcode, MASKED | len(data), 0)
        else:
            head = struct.pack("!BBHI", FINAL | opcode, MASKED | 126, len(data), 0)
        self.bytes_sent += len(head) + len(data)
        self.transport.write(head + data)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(UPGRADE)

    def data_received(self, data: bytes) -> None:
        self.bytes_received += len(data)
        data, at = self._buffer + data, 0
        if not self.upgraded.done():
            if b"\r\n\r\n" not in data:
                self._buffer = data
                return
            at = data.index(b"\r\n\r\n") + 4
            self.upgraded.set_result(None)
        while at + 2 <= len(data):
            extra = {126: 2, 127: 8}.get(data[at + 1], 0)
            start = at + 2 + extra
            end = start + (int.from_bytes(data[at + 2 : start]) if extra else data[at + 1])
            if end > len(data):
                break
            self._frame(data[at] & 0xF, data[start:end])
            at = end
        self._buffer = data[at:]

    def _frame(self, opcode: int, data: bytes) -> None:
        if opcode == PING:
            self.send(data, PONG)
        elif self._reply and data.endswith(b'"re":"asked"}'):
            reply, self._reply = self._reply, None
            reply.set_result(data)
        elif opcode == TEXT:
            self.on_push(data)


async def crowd(port: int, size: int) -> list[Talker]:
    talkers: list[Talker] = []
    while (wanted := min(200, size - len(talkers))) > 0:
        talkers += await asyncio.gather(*(Talker.greeted(port) for _ in range(wanted)))
    return talkers


def hang_up(talkers: list[Talker]) -> None:
    for talker in talkers:
        talker.transport.abort()
