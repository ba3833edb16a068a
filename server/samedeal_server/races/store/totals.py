"""The Vegas running total: the field `total` of a player's hash."""

from samedeal_server.players.store import player_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import Stored


class Total(Stored):
    settled: int = 0
    games: tuple[str, ...] = ()
    """Solo games in play. Their present scores, the stake included, are part of the total."""


async def load(store: Store, player: str, commit: Commit | None = None) -> Total | None:
    """None if the player no longer exists. A commit fails if the total changes meanwhile."""
    name, total = await store.call("HMGET", player_key(player), "name", "total")
    if name is None:
        return None
    if commit is not None:
        commit.expect(1, "EXISTS", player_key(player))
        commit.expect(total, "HGET", player_key(player), "total")
    return Total.model_validate_json(total) if total else Total()


def save(commit: Commit, player: str, total: Total) -> None:
    commit.write("HSET", player_key(player), "total", total.model_dump_json())
