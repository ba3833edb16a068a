"""`sd:runs:MODE` is a sorted set of the runs that quick match can offer, by when each closes.

A member is `CHALLENGE PLAYER RATING`.
"""

from typing import NamedTuple

from samedeal_protocol.games import ModeName
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

KEPT = 500


class RecordedRun(NamedTuple):
    challenge: str
    player: str
    rating: int


def runs_key(mode: ModeName) -> str:
    return f"sd:runs:{mode}"


def add(commit: Commit, mode: ModeName, run: RecordedRun, closes_at: int, life: int) -> None:
    commit.write("ZADD", runs_key(mode), closes_at, " ".join(map(str, run)))
    commit.write("ZREMRANGEBYRANK", runs_key(mode), 0, -KEPT - 1)
    commit.write("PEXPIRE", runs_key(mode), life)


async def open_runs(store: Store, mode: ModeName, now: int) -> list[RecordedRun]:
    """Newest deal first."""
    members = await store.call("ZRANGE", runs_key(mode), "+inf", f"({now}", "BYSCORE", "REV")
    return [RecordedRun(code, id, int(rating)) for code, id, rating in map(str.split, members)]
