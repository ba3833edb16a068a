"""A client that speaks raw frames and keeps all that it is sent."""

import asyncio
import inspect
import json
import re
from contextlib import suppress
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from samedeal.link import socket_url

PATIENCE = 60


class Wire:
    def __init__(self, socket):
        self.socket = socket
        self.seen = []
        self._ids = count(1)
        self._arrived = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, **options):
        return cls(await connect(socket_url(url), proxy=None, max_size=None, **options))

    async def hello(self, **fields):
        self.welcome = await self.ok("hello", **fields)
        self.id, self.token = self.welcome["player"]["id"], self.welcome["token"]
        return self

    async def close(self):
        self.socket.transport.abort()
        await self._reader

    async def closed(self):
        """The code with which the server closed the connection."""
        await asyncio.wait_for(self.socket.wait_closed(), PATIENCE)
        return self.socket.close_code

    async def send(self, type, **fields):
        id = next(self._ids)
        await self.socket.send(json.dumps({"type": type, "id": id, **fields}))
        return id

    async def reply(self, id):
        return await self.until(lambda message: message.get("re") == id)

    async def ask(self, type, **fields):
        return await self.reply(await self.send(type, **fields))

    async def ok(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] != "error", (type, fields, reply)
        return reply

    async def refused(self, code, type, **fields):
        """The refusal's words."""
        reply = await self.ask(type, **fields)
        assert (reply["type"], reply.get("code")) == ("error", code), reply
        return reply["message"]

    async def until(self, wanted, seconds=PATIENCE):
        """The newest message that is wanted, waiting for one if none has come."""
        checked = 0
        try:
            async with asyncio.timeout(seconds):
                while True:
                    fresh, checked = self.seen[checked:], len(self.seen)
                    if found := next(filter(wanted, reversed(fresh)), None):
                        return found
                    self._arrived.clear()
                    await self._arrived.wait()
        except TimeoutError:
            raise AssertionError(f"it never came; the last were {self.seen[-3:]}") from None

    async def wait(self, type, **fields):
        return await self.until(lambda m: {"type": type, **fields}.items() <= m.items())

    def all(self, type, **fields):
        return [m for m in self.seen if {"type": type, **fields}.items() <= m.items()]

    async def board(self, race):
        return await self.wait("board", race=race, player=self.id)

    async def play(self, race, *moves):
        board = await self.board(race)
        for move in moves:
            board = await self.ok("move", race=race, seq=board["seq"] + 1, move=move)
        return board

    async def score(self, race, wanted):
        """Aces Up: deal and discard until the score is reached, or can rise no further."""
        board = await self.board(race)
        while board["score"] < wanted and (moves := [m for m in board["legal"] if m[0] in "xd"]):
            board = await self.play(race, max(moves))
        return board

    async def over(self, race):
        return await self.wait("race", race=race, phase="over")

    async def scored(self, race, player, **fields):
        """Wait for a `scores` in which that player has these fields."""
        wanted = {"id": player.id, **fields}.items()
        return await self.until(
            lambda m: (
                (m["type"], m.get("race")) == ("scores", race)
                and any(wanted <= row.items() for row in m["players"])
            )
        )

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                self.seen.append(json.loads(frame))
                self._arrived.set()


async def race_between(*players, mode="aces-up", **settings):
    """The code of a running race. Its deal is any deal, unless the settings say otherwise."""
    settings = {"countdown": 0, "deal": "any", "seats": len(players), **settings}
    code = (await players[0].ok("create", mode=mode, **settings))["race"]
    for player in players[1:]:
        await player.ok("join", race=code)
    for player in players:
        await player.ok("ready", race=code)
    for player in players:
        await player.board(code)
    return code


async def eventually(check, seconds=PATIENCE):
    """Repeat a check, plain or async, until it gives something true."""
    deadline = asyncio.get_running_loop().time() + seconds
    while True:
        found = check()
        if found := await found if inspect.isawaitable(found) else found:
            return found
        assert asyncio.get_running_loop().time() < deadline, "the condition never held"
        await asyncio.sleep(0.03)


def column(message, field):
    """One field of each player in a message, by id."""
    return {row["id"]: row[field] for row in message["players"]}


def cards_in(messages):
    return set(re.findall(r'(?<=[" ])[2-9ATJQK][SHDC](?=[" ])', json.dumps(messages)))


async def analysis_of(player, race, **fields):
    found = await player.ok("analysis", race=race, **fields)
    if found["complete"]:
        return found
    return await player.until(lambda m: m["type"] == "analysis" and m["complete"], 120)
