"""One socket, on the sans-I/O layer of `websockets`: HTTP requests until one upgrades it."""

import asyncio
import logging
import time
from typing import Protocol, cast

from websockets import http11
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from samedeal_protocol import MAX_FRAME_BYTES
from samedeal_protocol.errors import Refusal
from samedeal_server.gateway.http import HttpResponse

PATH = "/ws"
CLOSE_WITHIN = 2.0

# The library's own log would hold frames, and with them tokens, if it were ever turned up.
_SILENT = logging.Logger("websockets", logging.CRITICAL)


class Receiver(Protocol):
    def received(self, message: bytes | None) -> None:
        """A text message, or None for a binary one."""

    def caught_up(self) -> None: ...

    def closed(self) -> None: ...


class Doorman(Protocol):
    links: set["Link"]
    outgoing_buffer: int

    def admit(self, link: "Link", request: http11.Request) -> Receiver:
        """Take a WebSocket, or raise a `Refusal`."""

    def serve(self, link: "Link", request: http11.Request) -> None:
        """Have `link.respond` called with the answer to a plain request."""


class Link(asyncio.Protocol):
    __slots__ = (
        "_doorman",
        "_fragments",
        "_protocol",
        "_serving",
        "behind_since",
        "heard_at",
        "receiver",
        "transport",
    )

    def __init__(self, doorman: Doorman) -> None:
        self._doorman = doorman
        self._fragments: list[Frame] | None = None
        self._serving = False
        self.receiver: Receiver | None = None
        self.heard_at = time.monotonic()
        """When a whole request or frame last came."""
        self.behind_since: float | None = None
        """Since when more has been waiting to be sent than the buffer allows."""
        self._expect_request()

    @property
    def peer(self) -> str:
        return str((self.transport.get_extra_info("peername") or ["unknown"])[0])

    def write(self, frames: bytes) -> None:
        if self._protocol.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(frames)

    def respond(self, request: http11.Request, response: HttpResponse, *, close: bool) -> None:
        if self.transport.is_closing():
            return
        close |= request.protocol != "HTTP/1.1" or "close" in request.headers.get_all("Connection")
        self.transport.write(response.serialize(head=request.method == "HEAD", close=close))
        self._serving = False
        if close or self.behind_since:
            self.transport.close()
        else:
            self._expect_request()
            self.transport.resume_reading()

    def ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._flush()

    def close(self, code: CloseCode, reason: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._flush()
            self._abort_soon()
        elif not self._serving:
            self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.set_write_buffer_limits(self._doorman.outgoing_buffer)
        self._doorman.links.add(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._doorman.links.discard(self)
        # The parser is a generator that refers back to the protocol.
        self._protocol.parser.close()
        receiver, self.receiver = self.receiver, None
        if receiver:
            receiver.closed()

    def pause_writing(self) -> None:
        self.behind_since = time.monotonic()

    def resume_writing(self) -> None:
        self.behind_since = None
        if self.receiver:
            self.receiver.caught_up()

    def data_received(self, data: bytes) -> None:
        protocol = self._protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            self.heard_at = time.monotonic()
            if isinstance(event, Frame):
                self._frame(event)
            elif isinstance(event, http11.Request):
                self._request(event)
        if protocol.writes and not self._serving:
            self._flush()

    def _frame(self, frame: Frame) -> None:
        if self.receiver is None or frame.opcode > Opcode.BINARY:
            return
        opcode, data = frame.opcode, frame.data
        if not frame.fin or self._fragments:
            self._fragments = self._fragments or []
            if data or not self._fragments:
                self._fragments.append(frame)
            if not frame.fin:
                return
            opcode, data = self._fragments[0].opcode, b"".join(f.data for f in self._fragments)
            self._fragments = None
        self.receiver.received(bytes(data) if opcode is Opcode.TEXT else None)

    def _request(self, request: http11.Request) -> None:
        if request.path.partition("?")[0] != PATH:
            self._serving = True
            self.transport.pause_reading()
            self._doorman.serve(self, request)
            return
        response = self._protocol.accept(request)
        try:
            if response.status_code == 101:
                self.receiver = self._doorman.admit(self, request)
        except Refusal as refusal:
            self.respond(request, HttpResponse.refusing(refusal), close=True)
        else:
            self._protocol.send_response(response)

    def _expect_request(self) -> None:
        self._protocol = ServerProtocol(max_size=MAX_FRAME_BYTES, logger=_SILENT)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                # Closing outright with input unread would reset the socket, and lose the reason.
                self.transport.write_eof()
                self._abort_soon()

    def _abort_soon(self) -> None:
        asyncio.get_running_loop().call_later(CLOSE_WITHIN, self.transport.abort)
