"""A player's races.

`sd:player:{ID}:races` is the set of those where they have a seat and that have not ended, and
`…:history` a sorted set of their newest finished ones, by Unix time.
"""

from samedeal_server.players import store as players
from samedeal_server.players.store import player_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

SEATED = "seated"
HISTORY = 100


def races_key(player: str) -> str:
    return f"{player_key(player)}:races"


def history_key(player: str) -> str:
    return f"{player_key(player)}:history"


def seat(commit: Commit, player: str, code: str) -> None:
    commit.write("SADD", races_key(player), code)


def unseat(commit: Commit, player: str, code: str) -> None:
    commit.write("SREM", races_key(player), code)


def announce(commit: Commit, player: str, code: str) -> None:
    """Have the race pushed to all of a player's connections."""
    players.tell(commit, player, SEATED, code)


def remember(commit: Commit, player: str, code: str, at: int, life: int) -> None:
    """The history lasts as long as the newest record in it."""
    commit.write("ZADD", history_key(player), at, code)
    commit.write("ZREMRANGEBYRANK", history_key(player), 0, -HISTORY - 1)
    commit.write("PEXPIRE", history_key(player), life)


async def open_races(store: Store, ids: list[str]) -> list[list[str]]:
    return await store.batch([("SMEMBERS", races_key(id)) for id in ids])


async def recent_races(store: Store, player: str, most: int) -> list[str]:
    return await store.call("ZRANGE", history_key(player), 0, most - 1, "REV") if most else []
