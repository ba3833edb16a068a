"""The list of live races, and how many watch each race.

`sd:live` is a sorted set of the listed races that are running, by start, and `sd:recent` of the
last few that ended, by end. `sd:race:{CODE}:watchers` is a hash of each node's count and when that
lapses, so a dead node's spectators fade.
"""

from samedeal_server.races.store.races import race_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.script import Script
from samedeal_server.store.store import CLOCK, Store

LIVE, RECENT = "sd:live", "sd:recent"
RECENT_KEPT = 20
LEASE = 15_000

_HEADCOUNT = Script(__package__, "headcount")


def watchers_key(code: str) -> str:
    return f"{race_key(code)}:watchers"


def enlist(commit: Commit, code: str, starts_at: int) -> None:
    commit.write("ZADD", LIVE, starts_at, code)


def delist(commit: Commit, code: str) -> None:
    commit.write("ZREM", LIVE, code)


def add_recent(commit: Commit, code: str, ended_at: int) -> None:
    commit.write("ZADD", RECENT, ended_at, code)
    commit.write("ZREMRANGEBYRANK", RECENT, 0, -RECENT_KEPT - 1)


async def recent(store: Store) -> list[str]:
    """Newest first."""
    codes: list[str] = await store.call("ZRANGE", RECENT, 0, -1, "REV")
    return codes


async def newest(store: Store, most: int) -> tuple[list[str], int]:
    """The newest listed races, and how many there are in all."""
    codes, total = await store.batch([("ZRANGE", LIVE, 0, most - 1, "REV"), ("ZCARD", LIVE)])
    return codes, total


async def report(store: Store, code: str, count: int) -> int:
    """Store this node's count. The sum over all nodes is published, and returned."""
    keys = [CLOCK, watchers_key(code)]
    return int(await store.run(_HEADCOUNT, keys, [store.node, count, LEASE, race_key(code)]))


async def spectators(store: Store, codes: list[str]) -> list[int]:
    now = store.clock.now()
    rows = await store.batch([("HVALS", watchers_key(code)) for code in codes])
    reports = ([report.split() for report in row] for row in rows)
    return [sum(int(count) for count, lapses in row if int(lapses) > now) for row in reports]
