"""The quick-match queue.

`sd:queue` is a hash of each waiting player's one ticket, and `sd:queue:leases` a sorted set of when
each lapses unless its node renews it. `sd:player:{ID}:match` is their newest quick match.

Each node subscribes to a channel of its own, on which nothing is sent. Redis drops a killed node's
subscription at once, long before its leases lapse.
"""

from typing import NamedTuple

from samedeal_server.ladder.rules.pairing import Ticket
from samedeal_server.players.store import player_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

TICKETS = "sd:queue"
LEASES = "sd:queue:leases"
LEASE = 10_000
MATCH_KEPT = 7 * 24 * 3600 * 1000


class Wait(NamedTuple):
    ticket: Ticket | None
    match: str | None


def node_channel(node: str) -> str:
    return f"sd:node:{node}"


def match_key(player: str) -> str:
    return f"{player_key(player)}:match"


async def waits(store: Store, ids: list[str], commit: Commit | None = None) -> list[Wait]:
    """A commit fails if any of these players' tickets or matches changes meanwhile."""
    reads = [read for id in ids for read in (("HGET", TICKETS, id), ("GET", match_key(id)))]
    answers = await store.batch(reads)
    if commit is not None:
        for answer, read in zip(answers, reads, strict=True):
            commit.expect(answer, *read)
    rows = zip(answers[::2], answers[1::2], strict=True)
    return [Wait(Ticket.model_validate_json(text) if text else None, code) for text, code in rows]


async def tickets(store: Store) -> list[Ticket]:
    return [Ticket.model_validate_json(text) for text in await store.call("HVALS", TICKETS)]


async def lapsed(store: Store, now: int) -> set[str]:
    return set(await store.call("ZRANGE", LEASES, "-inf", now, "BYSCORE"))


async def living(store: Store, nodes: set[str]) -> set[str]:
    counts = await store.batch([("PUBSUB", "NUMSUB", node_channel(node)) for node in nodes])
    return {node for node, (_, count) in zip(nodes, counts, strict=True) if count}


async def renew(store: Store, ids: list[str], now: int) -> None:
    await store.batch([("ZADD", LEASES, "XX", now + LEASE, id) for id in ids])


def enter(commit: Commit, ticket: Ticket, now: int) -> None:
    commit.write("HSET", TICKETS, ticket.player, ticket.model_dump_json())
    commit.write("ZADD", LEASES, now + LEASE, ticket.player)


def remove(commit: Commit, *players: str) -> None:
    commit.write("HDEL", TICKETS, *players)
    commit.write("ZREM", LEASES, *players)


def matched(commit: Commit, player: str, code: str) -> None:
    remove(commit, player)
    commit.write("SET", match_key(player), code, "PX", MATCH_KEPT)


def erase(commit: Commit, player: str) -> None:
    remove(commit, player)
    commit.write("DEL", match_key(player))
