"""Where the server's own deals come from."""

import asyncio
import time
from itertools import chain, product, starmap
from typing import get_args

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.settings import DealKind
from samedeal_server.deals import store as deals
from samedeal_server.deals.commands.proving import prove
from samedeal_server.deals.commands.reserves import Reserves
from samedeal_server.deals.rules import Deal, Pool, ProvenKind
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers

PATIENCE = 10.0
"""Seconds after which no further try at a playable deal is begun for somebody who waits."""


class Deals:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self.reserves = Reserves(runtime, solver)
        self._store, self._solver = runtime.store, solver
        self._pool_size = size = runtime.config.pool_size
        self._wanted = {
            pool: min(pool.size(size), 1) if pool.kind == "playable" else pool.size(size)
            for pool in starmap(Pool, product(MODES, get_args(ProvenKind)))
        }
        """How many deals this node keeps in each pool: one playable, until it is asked for one."""

    async def draw(self, mode: ModeName, kind: DealKind) -> Deal:
        """A secret deal that nobody else will be given.

        If the pool has none, one is proven on the spot, or it is refused.
        """
        if kind == "any":
            return Deal.shuffled()
        pool = Pool(mode, kind)
        self._wanted[pool] = pool.size(self._pool_size)
        until = time.monotonic() + PATIENCE
        while not (deal := await deals.take(self._store, pool)):
            if kind == "playable" and time.monotonic() > until:
                raise Refusal(
                    ErrorCode.RATE_LIMITED,
                    "no playable deal was found in time; try again, or choose a winnable one",
                )
            if found := await prove(self._solver, pool, 1, Urgency.PLAYER):
                return found[0]
        return deal

    async def restock(self) -> None:
        while pool := await self._emptiest():
            jobs = (prove(self._solver, pool, 1, Urgency.IDLE) for _ in self._solver.workers)
            await deals.add(self._store, pool, list(chain(*await asyncio.gather(*jobs))))

    async def _emptiest(self) -> Pool | None:
        pools = [pool for pool, wanted in self._wanted.items() if wanted]
        sizes = zip(pools, await deals.sizes(self._store, pools), strict=True)
        short = {pool: size for pool, size in sizes if size < self._wanted[pool]}
        return min(short, key=lambda pool: (short[pool], pool.kind == "playable"), default=None)
