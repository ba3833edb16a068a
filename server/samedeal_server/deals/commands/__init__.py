"""Where the server's own deals come from."""

import asyncio
from functools import partial

from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.settings import DealKind
from samedeal_server.deals import store as deals
from samedeal_server.deals.commands.reserves import Reserves
from samedeal_server.deals.rules import Deal
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver import budgets
from samedeal_server.solver.dealing import find_deal, try_deal


class Deals:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self.reserves = Reserves(runtime, solver)
        self._store, self._solver = runtime.store, solver
        self._pool_size = runtime.config.pool_size

    async def draw(self, mode: ModeName, kind: DealKind) -> Deal:
        """A secret deal that nobody else will be given.

        If the pool has none, one is proven on the spot, on a small budget, or it is refused.
        """
        if kind == "any":
            return Deal.shuffled()
        if deal := await deals.take(self._store, mode):
            return deal
        return Deal.proven(*await self._solver.call(partial(find_deal, mode, budgets.QUICK)))

    async def restock(self) -> None:
        while mode := await self._emptiest():
            attempt = partial(try_deal, mode, budgets.STOCK)
            tries = (self._solver.call(attempt, Urgency.IDLE) for _ in self._solver.workers)
            found = filter(None, await asyncio.gather(*tries))
            await deals.add(self._store, mode, [Deal.proven(*proven) for proven in found])

    async def _emptiest(self) -> ModeName | None:
        modes = list(MODES) if self._pool_size else []
        sizes = zip(modes, await deals.sizes(self._store, modes), strict=True)
        short = {mode: size for mode, size in sizes if size < self._pool_size}
        return min(short, key=short.__getitem__, default=None)
