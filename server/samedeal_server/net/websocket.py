"""One socket, on the sans-I/O layer of `websockets`: HTTP requests until one upgrades it."""

import asyncio
import logging
import time
from typing import Protocol, cast

from websockets import http11
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import State
from websockets.server import ServerProtocol

from samedeal_protocol import MAX_FRAME_BYTES
from samedeal_protocol.errors import Refusal
from samedeal_server.net.http import HttpResponse

PATH = "/ws"
CLOSE_WITHIN = 2.0

WHOLE_TEXT, MASKED = 0x81, 0x80
SHORT, HEAD = 126, 6
"""A client's frame of fewer than `SHORT` bytes has two bytes and a mask before them."""

# The library's own log would hold frames, and with them tokens, if it were ever turned up.
_SILENT = logging.Logger("websockets", logging.CRITICAL)


class Receiver(Protocol):
    def received(self, message: bytes | None) -> None:
        """A text message, or None for a binary one."""

    def caught_up(self) -> None: ...

    def closed(self) -> None: ...


class Postbag:
    """The links that have something to send. Each send wakes a reader, so all wait for the work."""

    def __init__(self) -> None:
        self._links: list[Link] = []

    def add(self, link: "Link") -> None:
        if not self._links:
            asyncio.get_running_loop().call_soon(self._send)
        self._links.append(link)

    def _send(self) -> None:
        links, self._links = self._links, []
        for link in links:
            link.send()


class Doorman(Protocol):
    links: set["Link"]
    postbag: Postbag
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
        "_unparsed",
        "_unsent",
        "behind_since",
        "heard_at",
        "receiver",
        "transport",
    )

    def __init__(self, doorman: Doorman) -> None:
        self._doorman = doorman
        self._fragments: list[Frame] | None = None
        self._serving = False
        self._unsent: list[bytes] = []
        self._unparsed = 0
        """Bytes that the parser has been given and has not yet made into a frame."""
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
        """What is written in one turn of the loop leaves together, in one system call."""
        if not self._unsent:
            self._doorman.postbag.add(self)
        self._unsent.append(frames)

    def send(self) -> None:
        unsent, self._unsent = self._unsent, []
        if unsent and self._protocol.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(b"".join(unsent))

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
            self.send()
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
        """A client that does not read is not read either, or its pongs would pile up."""
        self.behind_since = time.monotonic()
        if self.receiver:
            self.transport.pause_reading()

    def resume_writing(self) -> None:
        self.behind_since = None
        if self.receiver:
            self.transport.resume_reading()
            self.receiver.caught_up()

    def data_received(self, data: bytes) -> None:
        protocol = self._protocol
        size = len(data) - HEAD
        usual = 0 < size < SHORT and data[0] == WHOLE_TEXT and data[1] == MASKED + size
        between_messages = not (self._unparsed or self._fragments) and protocol.state is State.OPEN
        if usual and between_messages and self.receiver:
            # One short, whole text frame, which the parser would only unmask.
            self.heard_at = time.monotonic()
            self.receiver.received(apply_mask(data[HEAD:], data[2:HEAD]))
            return
        if self.receiver:
            self._unparsed += len(data)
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
        self._unparsed -= HEAD + len(frame.data) + (2 if len(frame.data) >= SHORT else 0)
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
