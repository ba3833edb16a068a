"""Having a worker find deals for a pool."""

from functools import partial

from samedeal_server.deals.rules import Deal, Pool
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver import budgets, playable
from samedeal_server.solver.dealing import find_deals

JOB = 0.05
"""Seconds after which a worker stops, so that a hint can get in."""


async def prove(solver: Workers, pool: Pool, most: int, urgency: Urgency) -> list[Deal]:
    """One short try, which may find none. Only when nobody waits is a hard deal given time."""
    if pool.kind == "winnable":
        nodes = budgets.STOCK if urgency == Urgency.IDLE else budgets.QUICK
        found = await solver.call(partial(find_deals, pool.mode, nodes, most, JOB), urgency)
        return [Deal.proven(*proven) for proven in found]
    tried = None
    while tried := await solver.call(partial(playable.search, pool.mode, tried, JOB), urgency):
        if tried.won:
            return [Deal.proven(tried.seed, tried.line)]
    return []
