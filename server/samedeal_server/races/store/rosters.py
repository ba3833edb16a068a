"""Which racers are connected to which node.

`sd:roster:{NODE}` is a set of `CODE:PLAYER`, and `sd:rosters` a hash of how often each node that
has a roster has renewed it.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

ROSTERS = "sd:rosters"
AT_A_TIME = 1000


class RosterRow(NamedTuple):
    race: str
    player: str


def roster_key(node: str) -> str:
    return f"sd:roster:{{{node}}}"


async def renew(store: Store, listed: set[RosterRow], wanted: set[RosterRow]) -> bool:
    """Change this node's roster from `listed` to `wanted`. False if it had been dropped."""
    commit, key = Commit(), roster_key(store.node)
    if listed:
        commit.expect(1, "HEXISTS", ROSTERS, store.node)
    else:
        commit.write("DEL", key)
    for command, changed in ("SREM", listed - wanted), ("SADD", wanted - listed):
        members = [":".join(racer) for racer in changed]
        for start in range(0, len(members), AT_A_TIME):
            commit.write(command, key, *members[start : start + AT_A_TIME])
    commit.write("HINCRBY", ROSTERS, store.node, 1)
    return await store.commit(commit)


async def renewals(store: Store) -> dict[str, str]:
    fields = await store.call("HGETALL", ROSTERS)
    return dict(zip(fields[::2], fields[1::2], strict=True))


async def only_on(store: Store, node: str, others: Iterable[str]) -> list[RosterRow]:
    members = await store.call("SDIFF", roster_key(node), *map(roster_key, others))
    return [RosterRow(*member.split(":")) for member in members]


async def drop(store: Store, nodes: Collection[str]) -> None:
    commit = Commit()
    commit.write("HDEL", ROSTERS, *nodes)
    commit.write("DEL", *map(roster_key, nodes))
    await store.commit(commit)
