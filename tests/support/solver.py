"""A solver that is as slow as a test says, on any machine."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from samedeal_server.deals import store as deals
from samedeal_server.deals.rules import Deal, Pool
from samedeal_server.runtime.workers import Urgency
from samedeal_server.solver.dealing import find_deal
from tests.support.wire import eventually


def proven(count, mode="aces-up"):
    return [Deal.proven(*find_deal(mode, 2000)) for _ in range(count)]


async def reserved(app, holder, mode="aces-up"):
    return await app.store.call("LLEN", deals.reserve_key(Pool(mode), holder))


async def reserve_becomes(app, holder, count):
    async def check():
        return await reserved(app, holder) == count

    await eventually(check, 90)


@asynccontextmanager
async def solver_held(app, folder):
    """The node's one worker is on a job that lasts as long as this block. Calls queue up behind."""
    (gate := folder / "gate").touch()
    wait = f"import os, time\nwhile os.path.exists({str(gate)!r}): time.sleep(0.01)"
    job = asyncio.create_task(app.solver.call(partial(exec, wait, {}), Urgency.ROUND))
    await asyncio.sleep(0)
    await eventually(lambda: not app.solver.ahead_of(Urgency.ROUND))
    try:
        yield
    finally:
        gate.unlink()
        await job
