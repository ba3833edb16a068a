"""A phone's connections to the node, behind the room's downlink."""

import asyncio
import gzip
import re
from collections.abc import Callable

from bench.load.talker import Talker
from bench.venue.downlink import Downlink

WINDOW = 64 * 1024
"""The most bytes that one connection has in the downlink's queue. The node holds the rest."""
PAGES = {"race": "/r/AAAAAA", "tournaments": "/tournaments"}
"""An address of each page, whose HTML names all the files that it needs."""


class Line(Talker):
    def __init__(self, downlink: Downlink, counted: Callable[[int], object]) -> None:
        super().__init__()
        self.lost = False
        self._downlink, self._counted, self._queued = downlink, counted, 0

    def data_received(self, data: bytes) -> None:
        self._counted(self._downlink.carry(data, self._arrived))
        self._queued += len(data)
        if self._queued > WINDOW:
            self.transport.pause_reading()

    def connection_lost(self, error: Exception | None) -> None:
        self.lost = True

    def _arrived(self, data: bytes) -> None:
        self._queued -= len(data)
        if self._queued <= WINDOW and not self.lost:
            self.transport.resume_reading()
        super().data_received(data)


class Fetcher:
    """A browser's HTTP, with a cache that is empty at first."""

    def __init__(self, port: int, downlink: Downlink, files: dict[str, list[str]]) -> None:
        self.received = 0
        self._port, self._downlink, self._files = port, downlink, files
        self._cached: set[str] = set()

    async def get(self, *paths: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        for path in paths:
            self.received += await self._downlink.carried(
                b"".join(await _get(reader, writer, path))
            )
        writer.close()

    async def load(self, page: str) -> None:
        missing = [path for path in self._files[page] if path not in self._cached]
        self._cached.update(missing)
        await self.get(*missing)


async def files_of_pages(port: int) -> dict[str, list[str]]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    files = {}
    for page, address in PAGES.items():
        html = gzip.decompress((await _get(reader, writer, address))[1]).decode()
        files[page] = list(dict.fromkeys(re.findall(r'"(/static/[^"]+)"', html)))
    writer.close()
    return files


async def _get(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, path: str
) -> tuple[bytes, bytes]:
    headers = "Host: venue\r\nAccept-Encoding: gzip\r\n"
    if path.startswith("/identity"):
        # These paths check only a token's shape.
        token = f"p{'0' * 12}.{'0' * 32}"
        headers += f"Samedeal-Page: http://venue\r\nAuthorization: Bearer {token}\r\n"
    writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"(?i)content-length: (\d+)", head)
    if not (length and head.startswith(b"HTTP/1.1 200")):
        raise RuntimeError(f"{path} gave {head!r}")
    return head, await reader.readexactly(int(length[1]))
