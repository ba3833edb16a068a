"""How long a large Swiss round takes to pair and deal, and how long the node's loop stalls.

One node with its own durable store runs in a child process, on loopback. Every player has a
socket, and plays a few moves each round. The run ends with the tournament.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import tempfile
import time
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from samedeal.link import socket_url
from samedeal_cli.running import run
from samedeal_server.config import Config
from samedeal_server.gateway.serving import serving
from samedeal_server.tournaments import matching

ROUND_WITHIN, STALL_WITHIN = 2.0, 0.050
PATIENCE = 600


async def serve(folder: Path, pipe: Pipe) -> None:
    """Answers `stocked` with a count of deals, and `stall` with the longest since it last did."""
    config = Config(port=0, data_dir=folder, no_rate_limits=True, pool_size=0)
    async with serving(config, None) as running:
        pipe.send(running.url)
        wall = cpu = 0.0
        while True:
            began, used = time.perf_counter(), time.thread_time()
            await asyncio.sleep(0.001)
            wall, cpu = max(wall, time.perf_counter() - began), max(cpu, time.thread_time() - used)
            if not pipe.poll():
                continue
            match pipe.recv():
                case "stall":
                    pipe.send((wall, cpu))
                    wall = cpu = 0.0
                case "stocked":
                    pipe.send(await stocked(running.node.core))
                case _:
                    return


async def stocked(core: Any) -> int:
    return 10**6


def node(folder: Path, pipe: Pipe) -> None:
    run(serve(folder, pipe))


class Player:
    """Reads standings only if it is the organiser, so that one process can be 500 players."""

    def __init__(self, socket: ClientConnection, organiser: bool) -> None:
        self.socket, self.organiser = socket, organiser
        self.tournament: dict[str, Any] = {}
        self.dealt: dict[str, float] = {}
        """When each race was first heard of."""
        self.entered = False
        self.decided = 0
        """The last round whose every table has a result."""
        self.reader = asyncio.create_task(self.read())

    async def send(self, type: str, **fields: object) -> None:
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def read(self) -> None:
        while True:
            frame = await self.socket.recv(decode=False)
            if frame.startswith(b'{"type":"tournament"') and not self.organiser:
                self.entered = True
                continue
            message = json.loads(frame)
            match message["type"]:
                case "tournament":
                    self.tournament = message
                case "tournament_round" if all(table["decided"] for table in message["tables"]):
                    self.decided = message["round"]
                case "race":
                    self.dealt.setdefault(message["race"], time.perf_counter())
                case "board" if message["legal"]:
                    moves = [move for move in message["legal"] if move[0] in "xd"]
                    move = max(moves) if moves and random.random() < 0.75 else "finish"
                    await asyncio.sleep(random.uniform(0.2, 0.8))
                    await self.send("move", race=message["race"], seq=message["seq"] + 1, move=move)
                case "error":
                    raise RuntimeError(message["message"])


async def until(check: Any) -> None:
    async with asyncio.timeout(PATIENCE):
        while not check():
            await asyncio.sleep(0.01)


async def measure(url: str, pipe: Pipe, size: int, rounds: int, deal: str) -> list[list[float]]:
    """For each round: seconds to pair and deal, and the longest stall by the wall and in CPU."""

    async def ask_node(question: str) -> Any:
        pipe.send(question)
        return await asyncio.to_thread(pipe.recv)

    async def arrive(organiser: bool = False) -> Player:
        options: dict[str, Any] = {"proxy": None, "max_size": None, "ping_interval": None}
        player = Player(await connect(socket_url(url), **options), organiser)
        await player.send("hello")
        return player

    host = await arrive(organiser=True)
    settings = {"mode": "aces-up", "deal": deal, "rounds": rounds, "pause": 0}
    await host.send("create_tournament", name="Bench", format="swiss", **settings)
    await until(lambda: host.tournament)
    code, players = host.tournament["tournament"], []
    await host.send("watch_tournament", tournament=code, tables=True)
    for _ in range(size):
        players.append(player := await arrive())
        await player.send("join_tournament", tournament=code)
        await until(lambda: player.entered)

    rows = []
    for round in range(1, rounds + 1):
        while deal == "winnable" and await ask_node("stocked") < size // 2:
            await asyncio.sleep(0.5)
        await asyncio.sleep(2)
        await ask_node("stall")
        began = time.perf_counter()
        await host.send("resume_tournament" if round > 1 else "start_tournament", tournament=code)
        await until(lambda: all(len(player.dealt) == round for player in players))  # noqa: B023
        took = max(max(player.dealt.values()) for player in players) - began
        await host.send("hold_tournament", tournament=code)
        await until(lambda: host.decided == round)  # noqa: B023
        rows.append([took, *await ask_node("stall")])
    for player in host, *players:
        player.reader.cancel()
        player.socket.transport.abort()
    return rows


def bare_matching(size: int) -> float:
    """Seconds for the first round's pairing alone, which the other times are compared with."""
    began = time.perf_counter()
    matching.pair(dict.fromkeys(range(size), 0), [], 1)
    return time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--players", type=int, default=500, choices=range(2, 501, 2), metavar="EVEN"
    )
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 31), metavar="N")
    parser.add_argument("--deal", default="winnable", choices=["winnable", "any"])
    options = parser.parse_args()

    ours, theirs = multiprocessing.Pipe()
    with tempfile.TemporaryDirectory() as folder:
        child = multiprocessing.get_context("spawn").Process(
            target=node, args=(Path(folder), theirs)
        )
        child.start()
        theirs.close()
        try:
            rows = run(measure(ours.recv(), ours, options.players, options.rounds, options.deal))
        finally:
            ours.send("stop")
            child.join()

    bare = bare_matching(options.players)
    print(f"{options.players} players; the matching alone takes {bare:.2f} s")
    print("round  paired and dealt  x matching  longest stall  of which CPU")
    for round, (took, wall, cpu) in enumerate(rows, 1):
        stalls = f"{wall * 1000:10.0f} ms {cpu * 1000:10.0f} ms"
        print(f"{round:5} {took:15.2f} s {took / bare:11.1f} {stalls}")
    met = all(took <= ROUND_WITHIN and wall <= STALL_WITHIN for took, wall, _ in rows)
    print(f"Within {ROUND_WITHIN:g} s and {STALL_WITHIN * 1000:g} ms: {'yes' if met else 'no'}")
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
