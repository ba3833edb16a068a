"""A socket that speaks HTTP, parsed by `h11`, until a request upgrades it to a WebSocket."""

import asyncio
import re
import time
from email.utils import formatdate
from http import HTTPStatus
from typing import Protocol

import h11
from websockets import http11
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeader
from websockets.frames import CloseCode

from samedeal_protocol.errors import Refusal
from samedeal_server.net.http import HttpResponse
from samedeal_server.net.sockets import Socket
from samedeal_server.net.websocket import Outbox, Receiver, WebSocket

UPGRADE_PATH = "/ws"
LONGEST_HEAD = 64 * 1024
LONGEST_BODY = 2**20
"""No route reads a body. One up to this size is skipped, so that its connection can go on."""
TLS_HANDSHAKE = b"\x16"

_SITE = re.compile(r"^https?://[^/?]*/?", re.IGNORECASE)


class HttpHost(Protocol):
    sockets: set[Socket]
    outbox: Outbox
    outgoing_buffer: int
    draining: bool

    def admit(self, socket: WebSocket, peer: str, headers: Headers) -> Receiver:
        """Take a WebSocket, or raise a `Refusal`."""

    def serve(self, socket: "HttpSocket", request: http11.Request) -> None:
        """Have `socket.respond` called with the answer to a plain request."""


class HttpSocket(Socket):
    """Requests are answered one at a time, and the socket is not read meanwhile."""

    __slots__ = ("_answering", "_ended", "_head_only", "_host", "_http", "_skipped")

    def __init__(self, host: HttpHost) -> None:
        super().__init__(host.sockets)
        self._host = host
        self._http = h11.Connection(h11.SERVER, LONGEST_HEAD)
        self._answering = self._ended = self._head_only = False
        self._skipped = 0

    @property
    def peer(self) -> str:
        return str((self.transport.get_extra_info("peername") or ["unknown"])[0])

    def respond(self, response: HttpResponse) -> None:
        self._answering = False
        if not self.transport.is_closing():
            self._send(response)
            self._read_on()

    def close(self, code: CloseCode, reason: str) -> None:
        if not self._answering:
            self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(self._host.outgoing_buffer)

    def resume_writing(self) -> None:
        self.behind_since = None
        self._read_on()

    def data_received(self, data: bytes) -> None:
        if not self._ended:
            self._http.receive_data(data)
            self._read_on()

    def _read_on(self) -> None:
        http = self._http
        while not (self._answering or self.behind_since or self.transport.is_closing()):
            if http.our_state is http.their_state is h11.DONE:
                http.start_next_cycle()
                self._head_only, self._skipped = False, 0
            try:
                event = h11.NEED_DATA if self._ended else http.next_event()
                if event is h11.NEED_DATA:
                    self.transport.resume_reading()
                    return
                if isinstance(event, h11.Request):
                    self._request(event)
                elif isinstance(event, h11.Data):
                    self._skipped += len(event.data)
                    if self._skipped > LONGEST_BODY:
                        self._end()
            except h11.RemoteProtocolError as error:
                self._refuse_malformed(HTTPStatus(error.error_status_hint), str(error))
            except InvalidHeader as error:
                self._refuse_malformed(HTTPStatus.BAD_REQUEST, str(error))

    def _request(self, head: h11.Request) -> None:
        self.heard_at, self._head_only = time.monotonic(), head.method == b"HEAD"
        request = http11.Request(
            _SITE.sub("/", head.target.decode()),
            Headers((name.decode(), value.decode("latin-1")) for name, value in head.headers),
            head.method.decode(),
            f"HTTP/{head.http_version.decode()}",
        )
        if request.path.partition("?")[0] == UPGRADE_PATH:
            self._upgrade(request)
        else:
            self._answering = True
            self.transport.pause_reading()
            self._host.serve(self, request)

    def _upgrade(self, request: http11.Request) -> None:
        host = self._host
        socket = WebSocket(host.sockets, host.outbox)
        answer = socket.handshake(request)
        if answer.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            advice = {n: answer.headers[n] for n in ("Allow", "Upgrade") if n in answer.headers}
            status = HTTPStatus(answer.status_code)
            self._send(HttpResponse(bytes(answer.body), status=status, headers=advice))
            return
        try:
            socket.receiver = host.admit(socket, self.peer, request.headers)
        except Refusal as refusal:
            self._send(HttpResponse.refusing(refusal), last=True)
            return
        self._ended = True
        self.connection_lost(None)
        socket.connection_made(self.transport)
        self.transport.set_protocol(socket)
        self.transport.write(answer.serialize())
        if early := self._http.trailing_data[0]:
            socket.data_received(early)

    def _refuse_malformed(self, status: HTTPStatus, fault: str) -> None:
        if self._http.trailing_data[0].startswith(TLS_HANDSHAKE):
            fault = "this port has no TLS; use http://"
        if self._http.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            body = f"malformed HTTP: {fault[:200]}\n".encode(errors="replace")
            self._send(HttpResponse(body, status=status), last=True)
        else:
            self._end()

    def _send(self, response: HttpResponse, *, last: bool = False) -> None:
        http, status = self._http, response.status
        # Of a client that waits to be asked for its body, nobody knows whether it will now send it.
        last |= self._host.draining or http.they_are_waiting_for_100_continue
        headers = {
            "Date": formatdate(usegmt=True),
            "Content-Type": response.content_type,
            "Content-Length": str(len(response.body)),
            "Cache-Control": "no-store",
            "X-Content-Type-Options": "nosniff",
            "Connection": "close" if last else "keep-alive",
            **response.headers,
        }
        if status == HTTPStatus.NO_CONTENT:
            del headers["Content-Type"], headers["Content-Length"]
        body = b"" if self._head_only or status == HTTPStatus.NOT_MODIFIED else response.body
        head = h11.Response(status_code=status, reason=status.phrase, headers=[*headers.items()])
        parts = (http.send(head), http.send(h11.Data(body)), http.send(h11.EndOfMessage()))
        self.transport.write(b"".join(parts))
        if http.our_state is h11.MUST_CLOSE:
            self._end()

    def _end(self) -> None:
        """Input is thrown away from now on. Closing with it unread would lose the answer."""
        self._ended = True
        if not self.transport.is_closing():
            self.transport.write_eof()
