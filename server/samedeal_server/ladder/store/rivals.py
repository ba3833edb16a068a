"""`sd:player:{ID}:rivals:DAY` is a hash of how many results have counted for a player that day.

Its fields are `BOARD:RIVAL`, and `BOARD:new` for those against guests under a day old.
"""

from datetime import date

from samedeal_server.players.store import player_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import DAY

NEW = "new"


def rivals_key(player: str, day: date) -> str:
    return f"{player_key(player)}:rivals:{day}"


async def counts(
    store: Store, commit: Commit, player: str, day: date, board: str, rivals: list[str]
) -> dict[str, int]:
    """With that of `NEW`. The commit fails if another result is counted meanwhile."""
    key, names = rivals_key(player, day), [NEW, *rivals]
    total, *found = await store.call("HMGET", key, "all", *(f"{board}:{name}" for name in names))
    commit.expect(total, "HGET", key, "all")
    return {name: int(count or 0) for name, count in zip(names, found, strict=True)}


def count(commit: Commit, player: str, day: date, board: str, rival: str, *, new: bool) -> None:
    key = rivals_key(player, day)
    for field in ("all", f"{board}:{rival}", *([f"{board}:{NEW}"] if new else [])):
        commit.write("HINCRBY", key, field, 1)
    commit.write("PEXPIRE", key, 2 * DAY)
