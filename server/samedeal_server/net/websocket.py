"""A socket after its upgrade, on the sans-I/O layer of `websockets`."""

import asyncio
import logging
import time
from typing import Protocol

from websockets import http11
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import State
from websockets.server import ServerProtocol

from samedeal_protocol import MAX_FRAME_BYTES
from samedeal_server.net.sockets import Socket

CLOSE_WITHIN = 2.0
PINGS, PROMPT = 3, 10
"""The pings of one measurement, unless one is answered within so many milliseconds."""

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


class Outbox:
    """The sockets with something to send. Each send wakes a reader, so all wait for the work."""

    def __init__(self) -> None:
        self._sockets: list[WebSocket] = []

    def add(self, socket: "WebSocket") -> None:
        if not self._sockets:
            asyncio.get_running_loop().call_soon(self._send)
        self._sockets.append(socket)

    def _send(self) -> None:
        sockets, self._sockets = self._sockets, []
        for socket in sockets:
            socket.send()


class WebSocket(Socket):
    __slots__ = (
        "_fragments",
        "_open",
        "_outbox",
        "_protocol",
        "_trips",
        "_unparsed",
        "_unsent",
        "pinged_at",
        "receiver",
        "round_trip",
    )

    def __init__(self, sockets: set[Socket], outbox: Outbox) -> None:
        super().__init__(sockets)
        self.receiver: Receiver | None = None
        self._outbox = outbox
        self._protocol = ServerProtocol(state=State.OPEN, max_size=MAX_FRAME_BYTES, logger=_SILENT)
        self._open = True
        """Whether the protocol's state is still `OPEN`, which is slow to ask of it."""
        self.round_trip = 0
        """Milliseconds: the quickest of the last few pings, or 0 if that was next to nothing."""
        self.pinged_at = 0.0
        self._trips: tuple[int, ...] | None = None
        """Those so far, while a ping is unanswered."""
        self._fragments: list[Frame] | None = None
        self._unsent: list[bytes] | None = None
        self._unparsed = 0
        """Bytes that the parser has been given and has not yet made into a frame."""

    def handshake(self, request: http11.Request) -> http11.Response:
        return self._protocol.accept(request)

    def write(self, frames: bytes) -> None:
        """What is written in one turn of the loop leaves together, in one system call."""
        if self._unsent:
            self._unsent.append(frames)
        else:
            self._unsent = [frames]
            self._outbox.add(self)

    def send(self) -> None:
        unsent, self._unsent = self._unsent, None
        if unsent and self._open and not self.transport.is_closing():
            self.transport.write(b"".join(unsent))

    def ping(self) -> None:
        """Measure the line. A browser answers by itself, whatever its page is doing."""
        if self._protocol.state is State.OPEN:
            if self._trips is None:
                self._trips, self.pinged_at = (), time.monotonic()
            self._protocol.send_ping(b"")
            self._flush()

    def _ponged(self, trips: tuple[int, ...]) -> None:
        """One slow answer may be a busy moment at either end, so it is not believed alone."""
        trip = round((self.heard_at - self.pinged_at) * 1000)
        self._trips = None
        if trip < PROMPT:
            self.round_trip = 0
        elif len(trips) + 1 == PINGS:
            self.round_trip = min(trip, *trips)
        else:
            self.ping()
            self._trips = (*trips, trip)

    def close(self, code: CloseCode, reason: str) -> None:
        if self._protocol.state is State.OPEN:
            self.send()
            self._protocol.send_close(code, reason)
            self._flush()
            self._abort_soon()
        else:
            self.transport.close()

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        # The parser is a generator that refers back to the protocol.
        self._protocol.parser.close()
        receiver, self.receiver = self.receiver, None
        if receiver:
            receiver.closed()

    def resume_writing(self) -> None:
        self.behind_since = None
        if self.receiver:
            self.transport.resume_reading()
            self.receiver.caught_up()

    def data_received(self, data: bytes) -> None:
        size = len(data) - HEAD
        usual = 0 < size < SHORT and data[0] == WHOLE_TEXT and data[1] == MASKED + size
        if usual and self._open and self.receiver and not (self._unparsed or self._fragments):
            # One short, whole frame of ASCII, which the parser would only unmask.
            text = apply_mask(data[HEAD:], data[2:HEAD])
            if text.isascii():
                self.heard_at = time.monotonic()
                self.receiver.received(text)
                return
        self._unparsed += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self.heard_at = time.monotonic()
                if not self._frame(event):
                    self.send()
                    self._protocol.fail(CloseCode.INVALID_DATA, "a text frame must be UTF-8")
                    break
        self._flush()

    def _frame(self, frame: Frame) -> bool:
        """False if it ends a text that is not UTF-8. A fragment may end within a character."""
        self._unparsed -= HEAD + len(frame.data) + (2 if len(frame.data) >= SHORT else 0)
        if frame.opcode is Opcode.PONG and self._trips is not None:
            self._ponged(self._trips)
        if self.receiver is None or frame.opcode > Opcode.BINARY:
            return True
        opcode, data = frame.opcode, frame.data
        if not frame.fin or self._fragments:
            self._fragments = self._fragments or []
            if data or not self._fragments:
                self._fragments.append(frame)
            if not frame.fin:
                return True
            opcode, data = self._fragments[0].opcode, b"".join(f.data for f in self._fragments)
            self._fragments = None
        text = bytes(data) if opcode is Opcode.TEXT else None
        if text and not _is_utf8(text):
            return False
        self.receiver.received(text)
        return True

    def _flush(self) -> None:
        """Follows all that is done to the protocol."""
        self._open = self._protocol.state is State.OPEN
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


def _is_utf8(text: bytes) -> bool:
    try:
        text.decode()
    except UnicodeDecodeError:
        return False
    return True
