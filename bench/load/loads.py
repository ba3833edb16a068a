"""Each load, run once against one server. A load gives its figures by name."""

import asyncio
import gc
import itertools
import multiprocessing
import random
import time
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from statistics import linear_regression, median, quantiles
from typing import TypeAlias

import uvloop
from pydantic_core import from_json

from bench.load.players import RACE, Log, Player, duels, play, seat
from bench.load.servers import COLYSEUS, Server
from bench.load.talker import Talker, crowd, hang_up

Figures: TypeAlias = dict[str, float]

CONNECTIONS = 500
MOVES_A_SECOND = 2000
WARM_UP = 3.0


def p99_ms(seconds: list[float]) -> float:
    return quantiles(seconds, n=100, method="inclusive")[98] * 1000


async def under_load(
    server: Server, players: list[Player], rate: float, seconds: float, log: Log
) -> tuple[float, float]:
    """Warm up, then play. Returns the CPU seconds of the server and of its Redis."""
    # A collection in this process would be counted as the server's delay.
    gc.disable()
    playing = asyncio.create_task(play(players, rate, WARM_UP + seconds))
    await asyncio.sleep(WARM_UP)
    log.clear()
    for player in players:
        player.talker.bytes_sent = player.talker.bytes_received = 0
    before = server.cpu()
    await playing
    own, redis = (after - earlier for after, earlier in zip(server.cpu(), before, strict=True))
    gc.enable()
    if log.refusals:
        raise RuntimeError(f"{log.refusals} moves were refused")
    return own, redis


async def moves(
    server: Server, seconds: float, connections: int = CONNECTIONS, rate: int = MOVES_A_SECOND
) -> Figures:
    log = Log()
    players = await duels(server.port, connections, log, server.peer.port if server.peer else 0)
    own, redis = await under_load(server, players, rate, seconds, log)
    hang_up([player.talker for player in players])
    made = len(log.answers)
    return {
        "moves a second": made / seconds,
        "server µs": own / made * 1e6,
        "redis µs": redis / made * 1e6,
        "answer p50 ms": median(log.answers) * 1000,
        "answer p99 ms": p99_ms(log.answers),
        "rival p99 ms": p99_ms(log.rival_scores),
        "server MiB": server.memory() / 2**20,
        "bytes in": sum(player.talker.bytes_sent for player in players) / made,
        "bytes out": sum(player.talker.bytes_received for player in players) / made,
        "board bytes": log.board_bytes / made,
        "scores bytes": log.scores_bytes / len(log.rival_scores),
    }


async def colyseus_moves(server: Server, seconds: float) -> Figures:
    """The same load from Colyseus's own client, which prints a count at each end of the window."""
    arguments = map(str, (server.port, CONNECTIONS, MOVES_A_SECOND, WARM_UP, seconds))
    load = await asyncio.create_subprocess_exec(
        "node", COLYSEUS / "load.js", *arguments, stdout=asyncio.subprocess.PIPE
    )
    assert load.stdout
    (first, before), (last, after) = [
        (int(await load.stdout.readline()), server.cpu()[0]) for _ in range(2)
    ]
    await load.wait()
    made = last - first
    return {"moves a second": made / seconds, "server µs": (after - before) / made * 1e6}


async def idle(server: Server, connections: int = 10_000) -> Figures:
    first = await crowd(server.port, 200)
    before = server.memory()
    talkers = await crowd(server.port, connections)
    await asyncio.sleep(2)
    grown = server.memory() - before
    hang_up(first + talkers)
    return {"KiB a connection": grown / connections / 1024}


async def spectators(server: Server, seconds: float, size: int = 2000) -> Figures:
    """They watch from a process of their own, so that their reading does not delay the players."""
    log, context = Log(), multiprocessing.get_context("spawn")
    players = [Player(talker, log) for talker in await crowd(server.port, 2)]
    race = await seat(players)
    seated, delivered = context.Event(), context.Value("q", 0)
    stand = context.Process(target=_watch, args=(server.port, race, size, seated, delivered))
    stand.start()
    try:
        await asyncio.to_thread(seated.wait, 120)
        playing = asyncio.create_task(under_load(server, players, 8, seconds, log))
        await asyncio.sleep(WARM_UP)
        before = delivered.value
        own, _ = await playing
        deliveries = delivered.value - before
    finally:
        stand.kill()
        stand.join()
    hang_up([player.talker for player in players])
    return {
        "deliveries a second": deliveries / seconds,
        "µs a delivery": own / deliveries * 1e6,
        "players' p99 ms": p99_ms(log.answers + log.rival_scores),
    }


def _watch(port: int, race: str, size: int, seated: Event, delivered: "Synchronized[int]") -> None:
    async def watch() -> None:
        counted = 0

        def count(_: bytes) -> None:
            nonlocal counted
            counted += 1

        for talker in await crowd(port, size):
            talker.on_push = count
            await talker.ask_unparsed("watch", race=race)
        seated.set()
        for _ in range(30_000):
            await asyncio.sleep(0.02)
            delivered.value = counted

    uvloop.run(watch())


async def big_race(server: Server, seconds: float, seats: int = 500) -> Figures:
    """The age of a score is the time from its move being due until one watching player has it.

    Only the rows that this player was already looking at are counted.
    """
    log, ages = Log(), list[float]()
    players = [Player(talker, log) for talker in await crowd(server.port, seats)]
    began = time.monotonic()
    await seat(players)
    filled = time.monotonic() - began
    by_id, shown = {player.talker.id: player for player in players}, dict[str, int]()

    def observe(message: bytes) -> None:
        players[-1].hear(message)
        if message.startswith(b'{"type":"scores"'):
            now = time.monotonic()
            rows = {row["id"]: row["seq"] for row in from_json(message)["players"]}
            for id in rows.keys() & shown.keys():
                ages.extend(now - at for at in by_id[id].due_at[shown[id] : rows[id]])
            shown.clear()
            shown.update(rows)

    players[-1].talker.on_push = observe
    own, redis = await under_load(server, players, seats, seconds, log)
    hang_up([player.talker for player in players])
    return {
        "fill and start s": filled,
        "node cores": own / seconds,
        "redis cores": redis / seconds,
        "KB a second each": sum(p.talker.bytes_received for p in players) / seats / seconds / 1000,
        "oldest score s": max(ages),
        "answer p99 ms": p99_ms(log.answers),
    }


async def churn(server: Server, seconds: float, at_once: int = 40) -> Figures:
    """New guests race, one reconnects in mid-game, a third watches, and all go."""
    deadline, races = time.monotonic() + seconds, itertools.count()

    async def one_after_another() -> None:
        while time.monotonic() < deadline:
            ana, bo, fan = await crowd(server.port, 3)
            race = (await ana.ask("create", **RACE))["race"]
            await bo.ask("join", race=race)
            await fan.ask("watch", race=race)
            await ana.ask("start", race=race)
            for seq, move in enumerate(["d"] * 8 + ["finish"], 1):
                if seq == 5:
                    hang_up([ana])
                    ana = await Talker.greeted(server.port, ana.token)
                    await ana.ask("join", race=race)
                for talker in ana, bo:
                    await talker.ask("move", race=race, seq=seq, move=move)
                await asyncio.sleep(random.uniform(0, 0.2))
            hang_up([ana, bo, fan])
            next(races)

    running = asyncio.gather(*(one_after_another() for _ in range(at_once)))
    samples: list[float] = []
    while time.monotonic() < deadline and not running.done():
        samples.append(server.memory() / 2**20)
        await asyncio.sleep(1)
    await running
    settled = samples[len(samples) // 2 :]
    return {
        "races": next(races),
        "MiB at the start": samples[0],
        "MiB halfway": settled[0],
        "MiB at the end": settled[-1],
        "MiB a minute since": linear_regression(range(len(settled)), settled).slope * 60,
    }
