import asyncio
from collections import Counter

from samedeal_server.runtime.turnstile import Turnstile


async def test_a_crowd_passes_in_order_and_a_few_in_each_turn():
    turnstile, turn, passed = Turnstile(4), 0, []

    async def arrive(number):
        await turnstile.wait()
        passed.append((number, turn))

    crowd = [asyncio.create_task(arrive(number)) for number in range(30)]
    await asyncio.sleep(0)
    crowd[10].cancel()
    while not all(task.done() for task in crowd):
        turn += 1
        await asyncio.sleep(0)
    assert [number for number, _ in passed] == [number for number in range(30) if number != 10]
    assert max(Counter(turn for _, turn in passed).values()) == 4

    await asyncio.sleep(0)
    assert next(turnstile.wait().__await__(), "at once") == "at once"
