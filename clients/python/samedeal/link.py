"""A connection that comes back by itself, as the same player, and sends again what was lost."""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError
from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from samedeal_protocol import MAX_FRAME_BYTES, VERSION
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events import EVENTS
from samedeal_protocol.events.players import Error, Welcome
from samedeal_protocol.links import read_site
from samedeal_protocol.requests.players import Hello
from samedeal_protocol.requests.races import Play
from samedeal_protocol.wire import Event, Request

FIRST_WAIT, LONGEST_WAIT = 0.1, 3.0
ANSWER_WITHIN = 1.0
"""Seconds for a move's answer, and then for a ping's, before the line is replaced."""
LIMIT_PATIENCE = 5.0
"""A limit on speed lifts within this many seconds. One on open races or watching never does."""
SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
LOOPBACK = ("localhost", "127.0.0.1", "::1")
WINDOWS = {"window", "tables_window"}
"""Fields that a server of protocol 1 would refuse. It sends every row, so none is missed."""


class ConnectionLost(ConnectionError):
    """The server is out of reach, or a request that cannot be repeated got no answer."""


def socket_url(address: str) -> str:
    """The WebSocket of a server, from its address or from any link to it."""
    with suppress(ValueError):
        site = read_site(address)
        parts = urlsplit(site if "://" in site else f"http://{site}")
        named = parts.hostname and " " not in parts.netloc and parts.hostname.encode("idna")
        if parts.scheme in SCHEMES and named and parts.port != 0:
            return f"{SCHEMES[parts.scheme]}://{parts.netloc}/ws"
    raise ValueError(f"{address!r} is not a server's address, like http://localhost:8000")


class Link:
    def __init__(self, address: str, hello: Hello, patience: float) -> None:
        self.url = socket_url(address)
        self.welcome: Welcome
        self.on_event: Callable[[Event], object] = lambda event: None
        """Gets every message, replies too, in the order in which they came."""
        self.on_change: Callable[[], object] = lambda: None
        """Called when the connection is lost, is back, or is given up."""
        self.clock_offset = 0.0
        """From this machine's monotonic clock to the server's, in milliseconds."""
        self.failure: Exception | None = None
        self._hello, self._patience = hello, patience
        self._socket: ClientConnection | None = None
        self._settled = asyncio.Event()
        self._ids = count(1)
        self._frames = 0
        self._round_trip = 0.0
        """Seconds that the last greeting took, so that a slow line is not dropped twice."""
        self._pending: dict[int, asyncio.Future[Event | None]] = {}
        self._keeper: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return self._socket is not None

    async def open(self) -> None:
        try:
            socket = await self._greet()
        except (OSError, WebSocketException) as error:
            raise ConnectionLost(f"cannot reach {self.url}: {_reason(error)}") from None
        self._socket = socket
        self._settled.set()
        self._keeper = asyncio.create_task(self._keep(socket))

    async def close(self) -> None:
        socket = self._socket
        self._give_up(ConnectionLost("this client is closed"))
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        if socket:
            await socket.close()

    def use_token(self, token: str) -> None:
        """From the next connection on."""
        self.welcome = self.welcome.model_copy(update={"token": token})
        self._hello = Hello(token=token, whole_field=self._hello.whole_field)

    async def ask(self, request: Request, *, repeatable: bool) -> Event:
        """A repeatable request is sent until it gets an answer other than "try again"."""
        began, wait = time.monotonic(), FIRST_WAIT
        while True:
            reply = await self._send(request)
            if reply is not None and not isinstance(reply, Error):
                return reply
            patience = 0.0
            if reply and reply.code == ErrorCode.RATE_LIMITED:
                patience = min(self._patience, LIMIT_PATIENCE)
            elif repeatable and (reply is None or reply.code == ErrorCode.UNAVAILABLE):
                patience = self._patience
            if time.monotonic() - began >= patience:
                if reply is None:
                    raise self.failure or ConnectionLost("the connection broke before the answer")
                raise Refusal(reply.code, reply.message)
            await asyncio.sleep(wait)
            wait = min(wait * 2, LONGEST_WAIT)

    async def _send(self, request: Request) -> Event | None:
        """None if the connection was lost before the reply."""
        while not (socket := self._socket):
            if self.failure:
                raise self.failure
            await self._settled.wait()
        id = next(self._ids)
        reply = self._pending[id] = asyncio.Future()
        try:
            await socket.send(_encode(request, id, WINDOWS if self.welcome.protocol == 1 else None))
            if isinstance(request, Play):
                await self._drop_if_stalled(socket, reply)
            return await reply
        except ConnectionClosed:
            return None
        finally:
            del self._pending[id]

    async def _drop_if_stalled(
        self, socket: ClientConnection, reply: asyncio.Future[Event | None]
    ) -> None:
        """A ping tells a dead line from a server that is slow, which a new line would not help."""
        wait = max(ANSWER_WITHIN, 2 * self._round_trip)
        await asyncio.wait([reply], timeout=wait)
        while not reply.done():
            heard, pong = self._frames, asyncio.ensure_future(await socket.ping())
            await asyncio.wait([reply], timeout=wait)
            if not pong.done() and self._frames == heard:
                socket.transport.abort()
                return

    async def _keep(self, socket: ClientConnection) -> None:
        try:
            while True:
                with suppress(ConnectionClosed):
                    async for frame in socket:
                        self._receive(frame)
                self._lose()
                socket = self._socket = await self._come_back()
                self._settled.set()
                self.on_event(self.welcome)
                self.on_change()
        except Exception as error:
            socket.transport.abort()
            self._give_up(error)

    def _receive(self, frame: str | bytes) -> None:
        self._frames += 1
        fields = _fields(frame)
        event = _event(fields)
        if event is not None:
            self.on_event(event)
        if (reply := self._pending.get(fields.get("re", 0))) and not reply.done():
            unknown = Error(code=ErrorCode.BAD_MESSAGE, message="the reply is of an unknown kind")
            reply.set_result(event or unknown)

    async def _come_back(self) -> ClientConnection:
        deadline, wait = time.monotonic() + self._patience, FIRST_WAIT
        while time.monotonic() < deadline:
            await asyncio.sleep(wait * random.uniform(0.5, 1))
            wait = min(wait * 2, LONGEST_WAIT)
            try:
                return await self._greet()
            except (OSError, WebSocketException):
                continue
            except Refusal as refusal:
                if refusal.code not in (ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED):
                    raise
        raise ConnectionLost(f"{self.url} has been out of reach for {self._patience:g} s")

    async def _greet(self) -> ClientConnection:
        socket = await connect(
            self.url,
            proxy=None if urlsplit(self.url).hostname in LOOPBACK else True,
            compression=None,
            max_size=None,
            open_timeout=5,
            ping_interval=5,
            ping_timeout=5,
            close_timeout=1,
        )
        try:
            began = time.monotonic()
            reply = await _answer_to(self._hello.model_copy(update={"protocol": VERSION}), socket)
            self._round_trip = time.monotonic() - began
            if isinstance(reply, Error) and reply.code == ErrorCode.BAD_MESSAGE:
                # An older server, all of whose messages this client reads.
                known = self._hello.model_dump(include={"name", "token", "bot"})
                reply = await _answer_to(Hello(**known), socket)
            if isinstance(reply, Error):
                raise Refusal(reply.code, reply.message)
            if not isinstance(reply, Welcome):
                raise ConnectionLost("that is not a Same Deal server")
        except BaseException:
            socket.transport.abort()
            raise
        self.clock_offset = reply.now - time.monotonic() * 1000
        self.welcome = reply
        self._hello = Hello(token=reply.token, whole_field=self._hello.whole_field)
        return socket

    def _lose(self) -> None:
        self._socket = None
        self._settled.clear()
        for reply in self._pending.values():
            if not reply.done():
                reply.set_result(None)
        self.on_change()

    def _give_up(self, failure: Exception) -> None:
        self.failure = self.failure or failure
        self._lose()
        self._settled.set()


async def _answer_to(hello: Hello, socket: ClientConnection) -> Event | None:
    await socket.send(_encode(hello, 0))
    async with asyncio.timeout(10):
        return _event(_fields(await socket.recv()))


def _encode(request: Request, id: int, unknown: set[str] | None = None) -> str:
    """Fields that the caller did not set stay out, so that an older server understands."""
    wanted = (request.model_fields_set | {"type", "id"}) - (unknown or set())
    frame = request.model_copy(update={"id": id}).model_dump_json(include=wanted, exclude_none=True)
    if len(frame.encode()) > MAX_FRAME_BYTES:
        raise ValueError(f"a request can be at most {MAX_FRAME_BYTES} bytes")
    return frame


def _fields(frame: str | bytes) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(fields := from_json(frame), dict):
            return fields
    return {}


def _event(fields: dict[str, Any]) -> Event | None:
    """None for a message that only a newer client would know."""
    try:
        return EVENTS.validate_python(fields)
    except ValidationError:
        return None


def _reason(error: Exception) -> str:
    if isinstance(error, InvalidStatus):
        words = bytes(error.response.body).decode(errors="replace").strip()
        return words if 0 < len(words) <= 200 and "\n" not in words else str(error)
    if isinstance(error, ConnectionRefusedError):
        return "nothing is listening there"
    return str(error) or "it does not answer"
