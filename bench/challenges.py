"""A challenge at its limit of attempts: what a reader is sent, and what a bystander feels.

The node and Redis are processes of their own. Every attempt is really played, by the SDK.
"""

import argparse
import asyncio
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random

import samedeal
from samedeal_protocol.strategies import STRATEGIES
from tests.support.processes import NodeProcess, RedisProcess

PLAYERS_AT_ONCE, WATCHERS = 8, 100
MOST_RATE, SLOWEST_MOVE = 4096, 0.25


def metered(client):
    """A list whose one item is the bytes of all that the client has been sent since."""
    sent = [0]

    def count(event):
        sent[0] += len(event.encode())

    client.listeners.append(count)
    return sent


async def attempt(url, code, random, length):
    """The bytes that its player was sent before their first move."""
    async with samedeal.connect(url, whole_field=False) as client:
        sent = metered(client)
        race, opening = await (await client.watch_challenge(code)).play(), 0
        async for turn in race.turns():
            opening = opening or sent[0]
            await race.play(STRATEGIES["medium"](turn, random) if turn.seq < length else "finish")
        await race.result()
        return opening


@asynccontextmanager
async def bystander(url):
    """Gives the list of seconds that each move of an unrelated game has taken."""
    waits = []

    async def play(race):
        while True:
            for move in "d", "undo":
                began = time.monotonic()
                await race.play(move)
                waits.append(time.monotonic() - began)
                await asyncio.sleep(0.1)

    async with samedeal.connect(url) as client:
        race = await client.create("aces-up", seats=1, deal="any")
        await anext(race.turns())
        playing = asyncio.create_task(play(race))
        yield waits
        playing.cancel()


async def measure(url, attempts):
    random, left = Random(1), iter(range(attempts - 1))
    async with AsyncExitStack() as stack:
        maker = await stack.enter_async_context(samedeal.connect(url))
        challenge = await maker.create_challenge("aces-up", deal="any", countdown=0)
        meters = []
        for _ in range(WATCHERS):
            watcher = await stack.enter_async_context(samedeal.connect(url))
            await watcher.watch_challenge(challenge.code, window=samedeal.Window(limit=20))
            meters.append(metered(watcher))
        waits = await stack.enter_async_context(bystander(url))

        async def keep_playing():
            for number in left:
                # Whole games would take an hour. One in fifty is, so that the best ghosts are long.
                await attempt(url, challenge.code, random, 99 if number % 50 == 0 else number % 6)

        began = time.monotonic()
        await asyncio.gather(*(keep_playing() for _ in range(PLAYERS_AT_ONCE)))
        seconds = time.monotonic() - began
        rate = max(sent[0] for sent in meters) / seconds
        opening = await attempt(url, challenge.code, random, 1)
        print(f"{attempts:,} attempts in {seconds:.0f} s, watched by {WATCHERS}")
        print(f"the most sent to a watcher: {rate:,.0f} bytes a second")
        print(f"sent to the last player before their first move: {opening:,} bytes")
        print(f"a bystander's slowest move meanwhile: {max(waits) * 1000:.0f} ms")

        moves, began = len(waits), time.monotonic()
        await challenge.close()
        await challenge.result()
        print(f"from closing until it is public: {time.monotonic() - began:.1f} s")
        print(f"a bystander's slowest move meanwhile: {max(waits[moves - 1 :]) * 1000:.0f} ms")
        return rate <= MOST_RATE and max(waits) < SLOWEST_MOVE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attempts", type=int, default=10_000)
    attempts = parser.parse_args().attempts
    with tempfile.TemporaryDirectory() as folder:
        redis = RedisProcess(Path(folder) / "redis").start()
        node = NodeProcess(Path(folder) / "node", "--redis", redis.url).start()
        try:
            return 0 if asyncio.run(measure(node.url, attempts)) else 1
        finally:
            node.stop()
            redis.kill()


if __name__ == "__main__":
    raise SystemExit(main())
