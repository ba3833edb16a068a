"""One node: the services, and everything that features plug into."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from websockets import http11
from websockets.frames import CloseCode

from samedeal_server.app import Core
from samedeal_server.net import peers
from samedeal_server.net.connection import Connection
from samedeal_server.net.counts import Tally
from samedeal_server.net.dispatch import Dispatcher
from samedeal_server.net.http import Routes
from samedeal_server.net.limits import Limits
from samedeal_server.net.websocket import Link, Postbag
from samedeal_server.players.api.presence import Roster
from samedeal_server.races.api.following import Audiences

PING_AFTER = 20
DEAD_AFTER = 60
"""Seconds of silence."""
DRAIN_WITHIN = 5


class Node:
    def __init__(self, core: Core, site: Path | None) -> None:
        self.core, self.config, self.site = core, core.config, site
        self.public_url = self.config.public_url
        self.draining = False
        self.links: set[Link] = set()
        self.postbag = Postbag()
        self.connections: set[Connection] = set()
        self.outgoing_buffer = self.config.outgoing_buffer
        self.tally = Tally()
        self.limits = Limits(self.config)
        self.routes = Routes()
        self.requests = Dispatcher(self.limits, self.tally, core.background)
        self.answer = self.requests.answer
        self.audiences = Audiences(core)
        self.roster = Roster(core, self.audiences)
        self.on_hello: list[Callable[[Connection], Awaitable[object]]] = []
        """Run in the background for a returning player, once they have been welcomed."""

    def start(self) -> None:
        self.core.start()
        every = self.core.background.every
        every(1, self._sweep)
        every(0.5, self.audiences.count_spectators)
        every(0.5, self.roster.catch_up)
        every(60, self.limits.sweep)

    async def drain(self) -> None:
        """Answer what has been asked, then send every client to another node."""
        self.draining = True
        self.core.scheduler.claiming = False
        asked = [connection for connection in self.connections if connection.answering]
        deadline = time.monotonic() + DRAIN_WITHIN
        while (asked := [c for c in asked if c.answering]) and time.monotonic() < deadline:
            await asyncio.sleep(0.005)
        for link in list(self.links):
            link.close(CloseCode.SERVICE_RESTART, "this node is stopping; connect again")
        deadline = time.monotonic() + 1
        while self.links and time.monotonic() < deadline:
            await asyncio.sleep(0.02)
        for link in list(self.links):
            link.transport.abort()

    def admit(self, link: Link, request: http11.Request) -> Connection:
        peers.check_origin(request.headers, self.config)
        address = peers.address_of(link.peer, request.headers, self.config)
        self.limits.admit(address)
        bucket = self.limits.message_bucket()
        connection = Connection(link, self, address, bucket, self.limits.watched)
        self.connections.add(connection)
        return connection

    def parted(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self.limits.discharge(connection.address)
        if connection.greeted:
            self.roster.remove(connection)

    def serve(self, link: Link, request: http11.Request) -> None:
        async def respond() -> None:
            address = peers.address_of(link.peer, request.headers, self.config)
            link.respond(request, await self.routes.answer(request, address), close=self.draining)

        self.core.background.spawn(respond())

    async def _sweep(self) -> None:
        """One timer for all connections, in place of several for each."""
        now, config, dropped = time.monotonic(), self.config, self.tally.dropped
        for link in list(self.links):
            silence, client = now - link.heard_at, link.receiver
            if link.behind_since and now - link.behind_since > config.slow_reader_timeout:
                dropped["slow_reader"] += 1
                link.transport.abort()
            elif not isinstance(client, Connection):
                if silence > config.hello_timeout:
                    link.close(CloseCode.GOING_AWAY, "")
            elif not client.greeted and not client.answering and self.core.healthy:
                if now - client.opened_at > config.hello_timeout:
                    dropped["no_hello"] += 1
                    link.close(CloseCode.POLICY_VIOLATION, "no hello in time")
            elif silence > DEAD_AFTER:
                dropped["silent"] += 1
                link.transport.abort()
            elif silence > PING_AFTER and int(silence) % 10 == 0:
                link.ping()
