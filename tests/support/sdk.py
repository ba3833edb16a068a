"""Short ways to a race, for tests that play through the SDK."""

import asyncio
from contextlib import AsyncExitStack

import pytest

import samedeal
from tests.support.wire import PATIENCE


@pytest.fixture
async def sdk():
    """`await sdk(node, name="Ana")` is a connected client."""
    async with AsyncExitStack() as stack:

        async def open(node, **options):
            return await stack.enter_async_context(samedeal.connect(node.url, **options))

        yield open


async def soon(work):
    return await asyncio.wait_for(work, PATIENCE)


async def running(host, *others, mode="aces-up", **options):
    """Each client's view of one race, once they all have their cards."""
    clients = host, *others
    settings = {"countdown": 0, "deal": "any", "seats": len(clients), **options}
    races = [await host.create(mode, **settings)]
    races += [await other.join(races[0].code) for other in others]
    for race in races:
        await race.ready()
    for client, race in zip(clients, races, strict=True):
        await soon(client.until(lambda race=race: race.board))
    return races
