"""A node's sockets, and the tables of requests and routes that features add to."""

import asyncio
import re
import time
from collections.abc import Callable

from websockets import http11
from websockets.datastructures import Headers
from websockets.frames import CloseCode

from samedeal_server.net import peers
from samedeal_server.net.connection import Connection
from samedeal_server.net.counts import Counts
from samedeal_server.net.dispatch import Dispatcher
from samedeal_server.net.http import HttpRequest, Routes
from samedeal_server.net.http_results import HttpResults
from samedeal_server.net.http_socket import HttpSocket
from samedeal_server.net.limits import Limits
from samedeal_server.net.sockets import Socket
from samedeal_server.net.websocket import Outbox, WebSocket
from samedeal_server.runtime.runtime import Runtime

HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)
PING_AFTER = 20
DEAD_AFTER = 60
"""Seconds of silence."""
DRAIN_WITHIN = 5


class Net:
    def __init__(self, runtime: Runtime, public_url: str | None) -> None:
        self.runtime, self.config, self.public_url = runtime, runtime.config, public_url
        self.edition: str | None = None
        """Of the web client that this node serves."""
        self.draining = False
        self.sockets: set[Socket] = set()
        self.outbox = Outbox()
        self.outgoing_buffer = self.config.outgoing_buffer
        self.connections: set[Connection] = set()
        self.counts = Counts()
        self.limits = Limits(self.config)
        self.routes = Routes()
        self.results = HttpResults(self.routes, self.limits)
        self.requests = Dispatcher(self.limits, self.counts, runtime.background)
        self.answer = self.requests.answer
        self.after_close: list[Callable[[Connection], object]] = []
        runtime.background.every(1, self._sweep)
        runtime.background.every(60, self.limits.sweep)

    def accept(self) -> HttpSocket:
        return HttpSocket(self)

    def site_of(self, request: HttpRequest) -> str | None:
        """For links. Whoever forges these headers changes nothing but their own answer."""
        if self.public_url:
            return self.public_url
        host, secure = (
            request.header("Host"),
            request.header("X-Forwarded-Proto").startswith("https"),
        )
        return f"{'https' if secure else 'http'}://{host}" if HOST.fullmatch(host) else None

    async def drain(self) -> None:
        """Answer what has been asked, then send every client to another node."""
        self.draining = True
        asked = [connection for connection in self.connections if connection.answering]
        deadline = time.monotonic() + DRAIN_WITHIN
        while (asked := [c for c in asked if c.answering]) and time.monotonic() < deadline:
            await asyncio.sleep(0.005)
        for socket in list(self.sockets):
            socket.close(CloseCode.SERVICE_RESTART, "this node is stopping; connect again")
        deadline = time.monotonic() + 1
        while self.sockets and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        for socket in list(self.sockets):
            socket.transport.abort()

    def admit(self, socket: WebSocket, peer: str, headers: Headers) -> Connection:
        peers.check_origin(headers, self.config)
        address = peers.address_of(peer, headers, self.config)
        self.limits.admit(address)
        bucket = self.limits.message_bucket()
        connection = Connection(socket, self, address, bucket, self.limits.watched)
        self.connections.add(connection)
        return connection

    def parted(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self.limits.discharge(connection.address)
        for callback in self.after_close:
            callback(connection)

    def serve(self, socket: HttpSocket, request: http11.Request) -> None:
        async def respond() -> None:
            address = peers.address_of(socket.peer, request.headers, self.config)
            socket.respond(await self.routes.answer(request, address))

        self.runtime.background.spawn(respond())

    async def _sweep(self) -> None:
        """One timer for all connections, in place of several for each."""
        now, config, dropped = time.monotonic(), self.config, self.counts.dropped
        for socket in list(self.sockets):
            silence = now - socket.heard_at
            client = socket.receiver if isinstance(socket, WebSocket) else None
            if socket.behind_since and now - socket.behind_since > config.slow_reader_timeout:
                dropped["slow_reader"] += 1
                socket.transport.abort()
            elif not isinstance(client, Connection):
                if silence > config.hello_timeout + DEAD_AFTER:
                    socket.transport.abort()
                elif silence > config.hello_timeout:
                    socket.close(CloseCode.GOING_AWAY, "")
            elif not client.player_id and not client.answering and self.runtime.news.healthy:
                if now - client.opened_at > config.hello_timeout:
                    dropped["no_hello"] += 1
                    socket.close(CloseCode.POLICY_VIOLATION, "no hello in time")
            elif silence > DEAD_AFTER:
                dropped["silent"] += 1
                socket.transport.abort()
            elif silence > PING_AFTER and int(silence) % 10 == 0:
                client.socket.ping()
