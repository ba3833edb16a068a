"""Proven deals set aside ahead of time, for whoever will need many at once and cannot wait."""

import asyncio
import time

from samedeal_protocol.errors import Refusal
from samedeal_server.deals import store as deals
from samedeal_server.deals.commands.proving import prove
from samedeal_server.deals.store import Order
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers

LAST_CALL = 0.75
"""Seconds for which deals that are needed now are still waited for."""
RETRY_AFTER = 0.5
"""Seconds of rest after the solver or the store has failed."""


class Reserves:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self._store, self._background, self._solver = runtime.store, runtime.background, solver
        self._pool_size = runtime.config.pool_size
        self._orders: dict[str, Order] = {}
        """Those not yet met, by holder, in the order of their turns."""
        self._fillers = 0
        # With no job in the queue, a worker that finished one would take up an analysis.
        self._jobs_at_once = len(solver.workers) + 1

    def order(self, order: Order) -> None:
        """Have a reserve filled soon. An order for none gives what is left back to the pool."""
        self._orders[order.holder] = order
        while self._fillers < self._jobs_at_once:
            self._fillers += 1
            self._background.spawn(self._fill_orders())

    async def last_call(self, order: Order) -> None:
        """Get what can be had in a moment: all that the pool has, and proofs before all else.

        It waits longer only while the reserve is empty and the solver is working.
        """
        size = await deals.reserve(self._store, order, 0)
        until = time.monotonic() + LAST_CALL

        async def top_up() -> None:
            nonlocal size
            try:
                while size < order.wanted and (not size or time.monotonic() < until):
                    new = await prove(self._solver, order.pool, order.wanted - size, Urgency.ROUND)
                    size = await deals.reserve(self._store, order, 0, new)
            except Refusal:
                await asyncio.sleep(RETRY_AFTER)

        if size < order.wanted:
            # They are never cancelled, so a proof that comes too late serves the next round.
            provers = [self._background.spawn(top_up()) for _ in range(self._jobs_at_once)]
            await asyncio.wait(provers, timeout=LAST_CALL, return_when=asyncio.FIRST_COMPLETED)
            if not size:
                await asyncio.wait(provers, return_when=asyncio.FIRST_COMPLETED)

    async def _fill_orders(self) -> None:
        try:
            while self._orders:
                holder = next(iter(self._orders))
                order = self._orders[holder] = self._orders.pop(holder)
                try:
                    await self._take_turn(order)
                except Refusal:
                    await asyncio.sleep(RETRY_AFTER)
        finally:
            self._fillers -= 1

    async def _take_turn(self, order: Order) -> None:
        size = await deals.reserve(self._store, order, order.pool.size(self._pool_size) // 2)
        if size < order.wanted:
            # A round of playable deals can take minutes, which nobody else should wait for.
            urgency = Urgency.IDLE if order.pool.kind == "playable" else Urgency.ORDER
            new = await prove(self._solver, order.pool, order.wanted - size, urgency)
            # By way of the pool, since the order may be withdrawn while they are proven.
            await deals.add(self._store, order.pool, new)
        elif self._orders.get(order.holder) is order:
            del self._orders[order.holder]
