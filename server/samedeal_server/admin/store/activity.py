"""How much is played each UTC day.

`sd:activity:DAY` is a hash of two counts, `players` and `games`. `…:players` is the set of those
who have been counted, which is needed only until the day is over.
"""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import DAY

DAYS_KEPT = 400


class Day(NamedTuple):
    day: str
    players: int
    games: int


async def count(store: Store, commit: Commit, day: date, ids: Sequence[str]) -> None:
    """A game for each of these players. The commit fails if one is first counted meanwhile."""
    key = _key(day)
    counted = f"{key}:players"
    known = await store.call("SMISMEMBER", counted, *ids)
    if new := [id for id, is_known in zip(ids, known, strict=True) if not is_known]:
        for id in new:
            commit.expect(0, "SISMEMBER", counted, id)
        commit.write("SADD", counted, *new)
        commit.write("PEXPIRE", counted, DAY + DAY // 24, "NX")
        commit.write("HINCRBY", key, "players", len(new))
    commit.write("HINCRBY", key, "games", len(ids))
    commit.write("PEXPIRE", key, DAYS_KEPT * DAY, "NX")


async def last_days(store: Store, today: date, how_many: int) -> list[Day]:
    """Newest first."""
    days = [today - timedelta(back) for back in range(min(how_many, DAYS_KEPT))]
    rows = await store.batch([("HMGET", _key(day), "players", "games") for day in days])
    return [
        Day(day.isoformat(), int(players or 0), int(games or 0))
        for day, (players, games) in zip(days, rows, strict=True)
    ]


def _key(day: date) -> str:
    return f"sd:activity:{day}"
