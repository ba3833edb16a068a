"""Proven deals as JSON, each of which is dealt once.

`sd:deals:MODE` is a pool of winnable deals, a list, and `sd:deals:playable:MODE` one of playable
deals. Either with `:HOLDER` is a reserve: a list of those that are set aside for one holder, such
as a tournament.
"""

from collections.abc import Sequence
from typing import NamedTuple

from samedeal_server.deals.rules import Deal, Pool
from samedeal_server.store.commit import Commit
from samedeal_server.store.script import Script
from samedeal_server.store.store import Store
from samedeal_server.values import DAY

RESERVE_LIFE = 8 * DAY
"""From its last order. A holder gives back what it does not use, unless its node dies first."""

_RESERVE = Script(__package__, "reserve")


class Order(NamedTuple):
    """How many deals a holder wants in its reserve."""

    holder: str
    pool: Pool
    wanted: int


def pool_key(pool: Pool) -> str:
    mode, kind = pool
    return f"sd:deals:{mode}" if kind == "winnable" else f"sd:deals:{kind}:{mode}"


def reserve_key(pool: Pool, holder: str) -> str:
    return f"{pool_key(pool)}:{holder}"


async def take(store: Store, pool: Pool) -> Deal | None:
    taken = await store.call("LPOP", pool_key(pool))
    return Deal.model_validate_json(taken) if taken else None


async def add(store: Store, pool: Pool, new: Sequence[Deal]) -> None:
    if new:
        await store.call("RPUSH", pool_key(pool), *(deal.model_dump_json() for deal in new))


async def sizes(store: Store, pools: list[Pool]) -> list[int]:
    return await store.batch([("LLEN", pool_key(pool)) for pool in pools])


async def reserve(store: Store, order: Order, pool_keeps: int, new: Sequence[Deal] = ()) -> int:
    """Meet an order from the pool and these new deals, as far as they go. Gives how many it has."""
    keys = [pool_key(order.pool), reserve_key(order.pool, order.holder)]
    texts = [deal.model_dump_json() for deal in new]
    return int(await store.run(_RESERVE, keys, [order.wanted, pool_keeps, RESERVE_LIFE, *texts]))


async def take_reserved(store: Store, commit: Commit, order: Order, spare: int = 0) -> list[Deal]:
    """As much of an order as is there. The deals leave the reserve only if the commit is stored.

    If there are too few anyway, `spare` are left behind, though never the only one.
    """
    key = reserve_key(order.pool, order.holder)
    texts = await store.call("LRANGE", key, 0, order.wanted - 1) if order.wanted else []
    if len(texts) < order.wanted:
        del texts[max(len(texts) - spare, 1) :]
    for index, text in enumerate(texts):
        commit.expect(text, "LINDEX", key, index)
    if texts:
        commit.write("LTRIM", key, len(texts), -1)
    return [Deal.model_validate_json(text) for text in texts]
