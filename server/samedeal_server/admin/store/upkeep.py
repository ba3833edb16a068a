"""What only an operator asks of the whole store."""

import asyncio
from typing import NamedTuple

from redis.exceptions import ResponseError

from samedeal_server.admin.store import activity
from samedeal_server.admin.store.dump import nodes_running
from samedeal_server.players import store as players
from samedeal_server.races.store import races
from samedeal_server.store.commit import DUE
from samedeal_server.store.format import about_redis
from samedeal_server.store.store import CLOCK, Store
from samedeal_server.values import day_of


class StoreStatus(NamedTuple):
    nodes: int
    players: int
    races: int
    open_races: int
    overdue_seconds: float
    outages: int
    outage_seconds: float
    store: str
    memory_bytes: int
    memory_limit_bytes: int | None
    append_only: bool
    replicas: int
    days: list[activity.Day]


async def status(store: Store, days: int = 7) -> StoreStatus:
    about, moment = await about_redis(store), await store.moment()
    (outages, lost), oldest = await store.batch(
        [("HMGET", CLOCK, "outages", "lost"), ("ZRANGE", DUE, 0, 0, "WITHSCORES")]
    )
    product = about.get("server_name", "redis")
    return StoreStatus(
        nodes=await nodes_running(store),
        players=await _count(store, players.player_key("*")),
        races=await _count(store, races.race_key("*")),
        open_races=await _count_open_races(store),
        overdue_seconds=max(moment.now - float(oldest[1]), 0) / 1000 if oldest else 0,
        outages=int(outages or 0),
        outage_seconds=int(lost or 0) / 1000,
        store=f"{product.title()} {about.get(f'{product}_version', '')}",
        memory_bytes=int(about.get("used_memory", 0)),
        memory_limit_bytes=int(about.get("maxmemory", 0)) or None,
        append_only=about.get("aof_enabled") == "1",
        replicas=int(about.get("connected_slaves", 0)),
        days=await activity.last_days(store, day_of(moment.unix), days),
    )


async def compact(store: Store) -> bool:
    """Have Redis rewrite its append-only file, which would otherwise keep what was deleted.

    False if it would not or could not. This waits, since stopping Redis abandons a rewrite.
    """
    # One that is under way may have begun before the deletion.
    if (await _after_rewrite(store)).get("aof_enabled") != "1":
        return True
    try:
        await store.call("BGREWRITEAOF")
    except ResponseError:
        return False
    return (await _after_rewrite(store)).get("aof_last_bgrewrite_status") == "ok"


async def _after_rewrite(store: Store) -> dict[str, str]:
    while True:
        about = await about_redis(store)
        if "1" not in (about.get("aof_rewrite_in_progress"), about.get("aof_rewrite_scheduled")):
            return about
        await asyncio.sleep(0.05)


async def _count(store: Store, pattern: str) -> int:
    return sum([len(keys) async for keys in store.scan(pattern)])


async def _count_open_races(store: Store) -> int:
    """A race has a timer until it has ended."""
    cursor, total = None, 0
    while cursor != "0":
        cursor, found = await store.call("ZSCAN", DUE, cursor or 0, "MATCH", "race:*")
        total += len(found) // 2
    return total
