"""A TCP relay on loopback, whose connections can be slowed, cut or silenced."""

import asyncio
from contextlib import suppress
from itertools import cycle


class Relay:
    """Hands each connection to the next of some ports, as a plain load balancer would."""

    def __init__(self, *ports):
        self.links = {}
        """For each client's writer, the server's."""
        self.swallow = None
        """While set, a connection whose client sends these bytes goes silent both ways."""
        self.round_trip = 0
        """Seconds."""
        self.up = True
        """While false, new connections are refused."""
        self._ports = cycle(ports)
        self._silenced = set()
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut_all()
        await asyncio.gather(*self._tasks)

    def cut(self, client):
        client.transport.abort()
        self.links[client].transport.abort()

    def cut_all(self):
        for client in list(self.links):
            self.cut(client)

    def stall(self):
        """The present connections stay open, and carry nothing more."""
        self._silenced.update(self.links)

    async def _carry(self, from_client, client):
        self._tasks.add(task := asyncio.current_task())
        task.add_done_callback(self._tasks.discard)
        if not self.up:
            client.transport.abort()
            return
        try:
            from_server, server = await asyncio.open_connection("127.0.0.1", next(self._ports))
        except OSError:
            client.transport.abort()
            return
        self.links[client] = server
        await asyncio.gather(
            self._pump(client, from_client, server), self._pump(client, from_server, client)
        )
        del self.links[client]
        self._silenced.discard(client)

    async def _pump(self, client, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self.swallow and writer is not client and self.swallow in data:
                    self._silenced.add(client)
                if self.round_trip:
                    await asyncio.sleep(self.round_trip / 2)
                if client not in self._silenced:
                    writer.write(data)
                    await writer.drain()
        writer.close()
