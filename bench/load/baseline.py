"""The baseline: plain `websockets` on stock asyncio, which checks and stores nothing.

It parses each request, and answers a move with a ready-made `board` for the mover and `scores` for
the rival, of the sizes given. Spectators get both through `broadcast`.
"""

import asyncio
import json
import resource
import sys
from contextlib import suppress
from itertools import count

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed


def padded(size: int, **fields: object) -> str:
    def text(padding: int) -> str:
        return json.dumps({**fields, "padding": "x" * padding}, separators=(",", ":"))

    return text(size - len(text(0)))


async def main(port: int, board_size: int, scores_size: int) -> None:
    board = padded(board_size, type="board", legal=["d", "t1>t5:2", "undo", "finish"])
    scores = padded(scores_size, type="scores")
    seats: dict[str, list[ServerConnection]] = {}
    spectators: dict[str, list[ServerConnection]] = {}
    numbers = count(100_000)

    async def talk(connection: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            async for frame in connection:
                request = json.loads(frame)
                kind, race = request["type"], request.get("race") or str(next(numbers))
                if kind == "move":
                    await connection.send(board)
                    for other in seats[race]:
                        if other is not connection:
                            await other.send(scores)
                    if race in spectators:
                        broadcast(spectators[race], scores)
                        broadcast(spectators[race], board)
                    continue
                if kind in ("create", "join"):
                    seats.setdefault(race, []).append(connection)
                elif kind == "watch":
                    spectators.setdefault(race, []).append(connection)
                elif kind == "ready":
                    await connection.send(board)
                reply = {"race": race, "player": {"id": race}, "token": "", "re": request["id"]}
                await connection.send(json.dumps(reply, separators=(",", ":")))

    async with serve(talk, "127.0.0.1", port, compression=None, backlog=4096) as server:
        await server.serve_forever()


if __name__ == "__main__":
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
    asyncio.run(main(*map(int, sys.argv[1:])))
