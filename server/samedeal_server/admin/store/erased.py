"""Players who have erased themselves, and of whom traces may be left.

`sd:erased` is a sorted set of their ids, by the race time of the sweep that looks for those traces.
"""

from collections.abc import Collection

from samedeal_server.admin.store import cases
from samedeal_server.challenges.store.lists import list_key, made_key
from samedeal_server.players.store import player_key
from samedeal_server.races.store.seats import history_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

KEY = "sd:erased"


def delete_account(commit: Commit, player: str, sweep_at: int) -> None:
    """The keys that can be named without a walk."""
    commit.write("UNLINK", *(key(player) for key in (player_key, history_key, list_key, made_key)))
    commit.write("ZADD", KEY, sweep_at, player)


async def due(store: Store, now: int) -> set[str]:
    return set(await store.call("ZRANGE", KEY, "-inf", now, "BYSCORE"))


async def next_due(store: Store) -> int | None:
    first = await store.call("ZRANGE", KEY, 0, 0, "WITHSCORES")
    return int(float(first[1])) if first else None


async def unname_acts(store: Store, ids: set[str]) -> None:
    """The moderators' log keeps the name that an act replaced, so that it can be undone."""

    async def decide(commit: Commit) -> None:
        _, acts = await cases.acts(store, 0, cases.MOST_ACTS)
        for act in acts:
            if act.case.player in ids and act.deed in ("lock_name", "ban") and act.was:
                cases.log(commit, act.but(was=None))

    await store.transact(decide)


async def swept(store: Store, ids: Collection[str]) -> None:
    await store.batch([("ZREM", KEY, id) for id in ids])
