"""What play leaves in Redis: the bytes that will expire, and those that are kept for good.

Bytes are the sum of `MEMORY USAGE` over every key. Every game is played to its end.
"""

import argparse
import asyncio
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from unittest.mock import patch

import samedeal
from samedeal_protocol.strategies import STRATEGIES
from samedeal_server.config import Config
from samedeal_server.races.rules import skipping
from samedeal_server.runtime.logs import configure_logs
from samedeal_server.serving import serving
from samedeal_server.tournaments import store as tournaments
from samedeal_web import SITE
from tests.support.processes import QUIET, RedisProcess
from tests.support.tournaments import organise
from tests.support.wire import Wire

GAME = {"deal": "any", "countdown": 0}


async def stored(store):
    """Bytes, by whether they expire."""
    keys = list({key async for page in store.scan("sd:*") for key in page})
    sizes = await store.batch([("MEMORY", "USAGE", key, "SAMPLES", 0) for key in keys])
    lives, found = await store.batch([("PTTL", key) for key in keys]), Counter()
    for size, life in zip(sizes, lives, strict=True):
        found[life != -1] += size or 0
    return found


async def play(race, random):
    async for turn in race.turns():
        await race.play(STRATEGIES["medium"](turn, random))
    await race.result()


async def visitors(node, count):
    for _ in range(count):
        async with samedeal.connect(node.url):
            pass


async def newcomers(node, count):
    for number in range(count):
        async with samedeal.connect(node.url) as client:
            await play(await client.create("aces-up", seats=1, **GAME), Random(number))


async def long_game(node, moves):
    async with samedeal.connect(node.url) as client:
        race = await client.create("aces-up", seats=1, **GAME)
        await anext(race.turns())
        for move in ["d", "undo"] * (moves // 2) + ["finish"]:
            await race.play(move)
        await race.result()


async def swiss(node, rounds, bots=0, people=0):
    """House bots' games are played out at once, which a tournament would not otherwise allow."""
    app = node.node.app

    async def take_part(wire):
        races, random = set(), Random(1)
        async with samedeal.connect(node.url, token=wire.token) as client:
            while len(races) < rounds:
                races.add(code := (await wire.until(lambda m: is_new(m, races)))["race"])
                await play(await client.join(code), random)

    def is_new(message, races):
        return message["type"] == "board" and message["race"] not in races

    async with AsyncExitStack() as stack:
        host, *wires = [await (await Wire.open(node.url)).hello() for _ in range(people + 1)]
        for wire in host, *wires:
            stack.push_async_callback(wire.close)
        code = (await organise(host, wires, start=False, rounds=rounds))["tournament"]
        if bots:
            await host.ok("add_tournament_bots", tournament=code, count=bots)
        await host.ok("start_tournament", tournament=code)
        await asyncio.gather(*map(take_part, wires))
        while not (state := (await tournaments.load(app.store, code)).state).ended:
            for match in state.present:
                if match.racing:
                    with patch.object(skipping, "can_skip", lambda table: table.running):
                        await app.races.bots.skip_to_result(match.race)
            await asyncio.sleep(0.05)


async def main(url, rounds):
    configure_logs(config := Config(port=0, redis=url, log_format="text", **QUIET))
    cases = {
        "A visitor who never plays": (50, lambda node: visitors(node, 50)),
        "A new player, and one solo game": (50, lambda node: newcomers(node, 50)),
        "A move, in a game of 2,000": (2000, lambda node: long_game(node, 2000)),
        "A race of two in a Swiss of 8 players, 5 rounds": (20, lambda n: swiss(n, 5, people=8)),
        f"A Swiss of 64 house bots, {rounds} rounds": (1, lambda n: swiss(n, rounds, bots=64)),
    }
    async with serving(config, SITE) as node:
        store = node.node.app.store
        await newcomers(node, 1)
        print(f"{'Bytes for each':50}{'Expire':>12}{'For good':>12}")
        for name, (count, case) in cases.items():
            before = await stored(store)
            await case(node)
            await asyncio.sleep(2)
            after = await stored(store)
            expiring, lasting = ((after[kind] - before[kind]) // count for kind in (True, False))
            print(f"{name:50}{expiring:12,}{lasting:12,}", flush=True)
        cups = [key async for page in store.scan(tournaments.tournament_key("*")) for key in page]
        sizes = await store.batch([("MEMORY", "USAGE", key, "SAMPLES", 0) for key in cups])
        print(f"{'Of which its standings and pairings':50}{max(sizes):12,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30, help="of the tournament of bots")
    with tempfile.TemporaryDirectory() as folder:
        redis = RedisProcess(Path(folder), durable=False).start()
        try:
            asyncio.run(main(redis.url, parser.parse_args().rounds))
        finally:
            redis.kill()
