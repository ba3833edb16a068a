"""Where the server's own deals come from."""

import asyncio
import time
from functools import partial

from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.settings import DealKind
from samedeal_protocol.shuffle import new_seed
from samedeal_server.deals import store as deals
from samedeal_server.deals.rules import Deal
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver import budgets
from samedeal_server.solver.dealing import Proven, find_deal, try_deal

ORDER_LIFE = 15 * 60
"""Seconds for which `stock` keeps a pool above its usual size."""


class Deals:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self._store, self._solver = runtime.store, solver
        self._pool_size = runtime.config.pool_size
        self._orders: dict[ModeName, tuple[int, float]] = {}

    async def draw(self, mode: ModeName, kind: DealKind) -> Deal:
        """A secret deal that nobody else will be given."""
        return (await self.draw_many(mode, kind, 1))[0]

    async def draw_many(self, mode: ModeName, kind: DealKind, count: int) -> list[Deal]:
        """What the pool lacks is proven on the spot, on a small budget, or refused."""
        if kind == "any" or not count:
            return [Deal.from_seed(new_seed(), "server") for _ in range(count)]
        drawn = await deals.take(self._store, mode, count)
        if ordered := self._ordered(mode):
            self._orders[mode] = max(ordered - count, 0), self._orders[mode][1]
        urgency = Urgency.PLAYER if count == 1 else Urgency.BULK
        find = partial(find_deal, mode, budgets.QUICK)
        while len(drawn) < count:
            drawn.append(_deal(await self._solver.call(find, urgency)))
        return drawn

    def stock(self, mode: ModeName, count: int) -> None:
        """Have this many winnable deals ready soon, on top of the usual pool. It does not wait."""
        self._orders[mode] = max(count, self._ordered(mode)), time.monotonic() + ORDER_LIFE

    def _ordered(self, mode: ModeName) -> int:
        count, until = self._orders.get(mode, (0, 0))
        return count if time.monotonic() < until else 0

    async def restock(self) -> None:
        while mode := await self._emptiest():
            attempt = partial(try_deal, mode, budgets.STOCK)
            tries = (self._solver.call(attempt, Urgency.IDLE) for _ in self._solver.workers)
            for proven in filter(None, await asyncio.gather(*tries)):
                await deals.add(self._store, mode, _deal(proven))

    async def _emptiest(self) -> ModeName | None:
        wanted = {mode: size for mode in MODES if (size := self._pool_size + self._ordered(mode))}
        sizes = zip(wanted, await deals.sizes(self._store, list(wanted)), strict=True)
        short = {mode: size / wanted[mode] for mode, size in sizes if size < wanted[mode]}
        return min(short, key=short.__getitem__, default=None)


def _deal(proven: Proven) -> Deal:
    return Deal.from_seed(proven.seed, "server", proven.line)
