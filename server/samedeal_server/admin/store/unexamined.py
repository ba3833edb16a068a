"""`sd:unexamined` is a sorted set of the games that wait to be examined for foresight, as JSON.

Reported games go first, then wins, then the rest, each by age. When it is full the last drop out.
"""

from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import Stored

KEY, MOST = "sd:unexamined", 500
LATER = 10**13


class Unexamined(Stored):
    race: str
    player: str
    reported: bool = False


def add(commit: Commit, game: Unexamined, now: int, *, won: bool = False) -> None:
    place = now + LATER * (0 if game.reported else 1 if won else 2)
    commit.write("ZADD", KEY, "NX", place, game.model_dump_json())
    commit.write("ZREMRANGEBYRANK", KEY, MOST, -1)


async def first(store: Store) -> Unexamined | None:
    found = await store.call("ZRANGE", KEY, 0, 0)
    return Unexamined.model_validate_json(found[0]) if found else None


def remove(commit: Commit, game: Unexamined) -> None:
    commit.write("ZREM", KEY, game.model_dump_json())
