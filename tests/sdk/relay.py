"""A loopback stand-in for a bad network, between a client and a test's node."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from samedeal.link import socket_url


class Relay:
    def __init__(self, target):
        self.target = socket_url(target)
        self.requests = []
        self.down = False
        self.cut_before = self.cut_after = None
        """The type of the next request to lose, or whose reply to lose."""
        self.sockets = set()
        self.swaps = {}
        """Texts to replace in what the node sends, as if it were of another version."""

    async def open(self, stack):
        server = await stack.enter_async_context(serve(self._carry, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        return self

    def cut(self):
        for socket in self.sockets:
            socket.transport.abort()

    def sent(self, type):
        return [request for request in self.requests if request["type"] == type]

    async def _carry(self, client):
        if self.down:
            return
        doomed = []
        self.sockets.add(client)

        async def answer(node):
            with suppress(ConnectionClosed):
                async for frame in node:
                    for old, new in self.swaps.items():
                        frame = frame.replace(old, new)
                    if not doomed:
                        await client.send(frame)
                    elif json.loads(frame).get("re") in doomed:
                        client.transport.abort()

        async with connect(self.target, proxy=None) as node:
            answers = asyncio.create_task(answer(node))
            with suppress(ConnectionClosed):
                async for frame in client:
                    self.requests.append(request := json.loads(frame))
                    if request["type"] == self.cut_before:
                        self.cut_before = None
                        client.transport.abort()
                        break
                    if request["type"] == self.cut_after:
                        self.cut_after = None
                        doomed.append(request["id"])
                    await node.send(frame)
            answers.cancel()
        self.sockets.discard(client)
