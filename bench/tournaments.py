"""How long a large Swiss round takes to pair and deal, and how long the node's loop stalls.

One node runs as `samedeal serve` does, in a child process, on a store that syncs each write.
Every player has a socket on loopback, and makes a few moves each round.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, redirect_stderr
from multiprocessing.connection import Connection as Pipe
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from samedeal_cli.running import run
from samedeal_cli.serve import _serve
from samedeal_server.config import Config
from samedeal_server.deals import store as deals
from samedeal_server.runtime.logs import configure_logs
from samedeal_server.store.embedded import EmbeddedStore
from samedeal_server.store.format import open_store
from samedeal_server.store.program import find_server
from samedeal_server.tournaments.rules import matching
from tests.support.processes import free_port, http_get, wait_for

ROUND_WITHIN, STALL_WITHIN = 2.0, 0.050
PATIENCE = 600
MODE = "aces-up"


class Timing(NamedTuple):
    paired_and_dealt: float
    """From the organiser's word until the last player has been pushed their race."""
    stall: float
    """The longest wait of a 1 ms timer, from then until the last result is in the standings."""
    busy: float
    """The most CPU time that the loop used in one such wait, whatever else the machine did."""


def node(config: Config, pipe: Pipe) -> None:
    """Answers each message with the longest stall since the last."""

    async def watch_the_loop() -> None:
        serving = asyncio.create_task(_serve(config))
        stall = busy = 0.0
        while not serving.done():
            began, used = time.perf_counter(), time.thread_time()
            await asyncio.sleep(0.001)
            stall = max(stall, time.perf_counter() - began)
            busy = max(busy, time.thread_time() - used)
            if pipe.poll():
                pipe.recv()
                pipe.send((stall, busy))
                stall = busy = 0.0

    # The node pays for its log of each race, as it would in service, but not on this terminal.
    with tempfile.TemporaryFile("w") as log, redirect_stderr(log):
        configure_logs(config)
        run(watch_the_loop())


class Player:
    """Only the organiser parses the standings, so that one process can be 500 players."""

    def __init__(self, socket: ClientConnection, organiser: bool) -> None:
        self.socket, self.organiser = socket, organiser
        self.code = ""
        self.entered = False
        self.dealt: dict[str, float] = {}
        """When each race was first heard of."""
        self.decided = 0
        """The last round whose every table has a result."""
        self.reader = asyncio.create_task(self.read())

    async def send(self, type: str, **fields: object) -> None:
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def read(self) -> None:
        answered = None
        while True:
            frame = await self.socket.recv(decode=False)
            if frame.startswith(b'{"type":"tournament"') and not self.organiser:
                self.entered = True
                continue
            message = json.loads(frame)
            match message["type"]:
                case "tournament":
                    self.code = message["tournament"]
                case "tournament_round" if all(table["decided"] for table in message["tables"]):
                    self.decided = message["round"]
                case "race":
                    self.dealt.setdefault(message["race"], time.perf_counter())
                case "board" if message["legal"] and (message["race"], message["seq"]) != answered:
                    answered = message["race"], message["seq"]
                    moves = [move for move in message["legal"] if move[0] in "xd"]
                    move = max(moves) if moves and random.random() < 0.75 else "finish"
                    await asyncio.sleep(random.uniform(0.2, 0.8))
                    await self.send("move", race=message["race"], seq=message["seq"] + 1, move=move)
                case "error":
                    raise RuntimeError(message["message"])


class Club:
    def __init__(self, config: Config, pipe: Pipe, deal: str) -> None:
        self.config, self.pipe, self.deal = config, pipe, deal
        self.everyone: list[Player] = []

    async def play(self, size: int, rounds: int) -> list[Timing]:
        host = await self.arrive()
        settings = {"format": "swiss", "mode": MODE, "rounds": rounds, "pause": 0}
        await host.send("create_tournament", name="Bench", deal=self.deal, **settings)
        await self.until(lambda: host.code)
        await host.send("watch_tournament", tournament=host.code, tables=True)
        for _ in range(size):
            await (await self.arrive()).send("join_tournament", tournament=host.code)
            await self.until(lambda: self.everyone[-1].entered)
        return [await self.round(number, last=number == rounds) for number in range(1, rounds + 1)]

    async def round(self, number: int, last: bool) -> Timing:
        host, *players = self.everyone
        if self.deal == "winnable":
            await self.stocked(len(players) // 2)
        await self.stalls()
        began = time.perf_counter()
        word = "resume_tournament" if number > 1 else "start_tournament"
        await host.send(word, tournament=host.code)
        await self.until(lambda: all(len(player.dealt) == number for player in players))
        took = max(max(player.dealt.values()) for player in players) - began
        if not last:
            await host.send("hold_tournament", tournament=host.code)
        await self.until(lambda: host.decided == number)
        return Timing(took, *await self.stalls())

    async def arrive(self) -> Player:
        url = f"ws://127.0.0.1:{self.config.port}/ws"
        socket = await connect(url, proxy=None, max_size=None, ping_interval=None)
        self.everyone.append(player := Player(socket, organiser=not self.everyone))
        await player.send("hello", protocol=2)
        return player

    def leave(self) -> None:
        for player in self.everyone:
            player.reader.cancel()
            player.socket.transport.abort()

    async def stocked(self, count: int) -> None:
        store = await open_store(self.config.redis or "")
        print(f"Waiting for {count} deals, which are proven only on an idle app.", flush=True)
        async with asyncio.timeout(PATIENCE):
            while (await deals.sizes(store, [MODE]))[0] < count:
                await asyncio.sleep(0.5)
        await store.close()

    async def stalls(self) -> Any:
        self.pipe.send(None)
        return await asyncio.to_thread(self.pipe.recv)

    async def until(self, check: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not check():
                for player in self.everyone:
                    if player.reader.done():
                        player.reader.result()
                await asyncio.sleep(0.01)


async def measure(size: int, rounds: int, deal: str) -> list[Timing]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="samedeal-bench-"))
        redis = EmbeddedStore(Path(folder), find_server(print))
        await redis.start()
        stack.push_async_callback(redis.stop)
        config = Config(port=free_port(), redis=redis.url, no_rate_limits=True, pool_size=0)
        ours, theirs = multiprocessing.Pipe()
        child = multiprocessing.get_context("spawn").Process(target=node, args=(config, theirs))
        child.start()
        theirs.close()
        stack.callback(child.join)
        stack.callback(child.terminate)
        wait_for(lambda: http_get(f"http://127.0.0.1:{config.port}/healthz")[0] == 200)
        club = Club(config, ours, deal)
        stack.callback(club.leave)
        return await club.play(size, rounds)


def bare_matching(size: int) -> float:
    """Seconds for a first round's matching alone, which the other times are compared with."""
    began = time.perf_counter()
    matching.pair(dict.fromkeys(range(size), 0), [], 1)
    return time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.tournaments", description=__doc__)
    parser.add_argument("--tables", type=int, default=250, choices=range(1, 251), metavar="N")
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 31), metavar="N")
    parser.add_argument("--deal", default="winnable", choices=["winnable", "any"])
    options = parser.parse_args()
    timings = run(measure(2 * options.tables, options.rounds, options.deal))

    bare = bare_matching(2 * options.tables)
    print(f"{2 * options.tables} players; the matching alone takes {bare:.2f} s")
    print("round  paired and dealt  x matching  longest stall  longest in CPU")
    for round, (took, stall, busy) in enumerate(timings, 1):
        stalls = f"{stall * 1000:11.0f} ms {busy * 1000:12.0f} ms"
        print(f"{round:5} {took:15.2f} s {took / bare:11.1f} {stalls}")
    met = all(took <= ROUND_WITHIN and stall <= STALL_WITHIN for took, stall, _ in timings)
    print(f"Within {ROUND_WITHIN:g} s and {STALL_WITHIN * 1000:g} ms: {'yes' if met else 'no'}")
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
