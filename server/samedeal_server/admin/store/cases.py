"""The moderators' queue and log.

`sd:cases` is a sorted set of open cases, reported ones first and each kind by age, and
`sd:cases:text` a hash of them as JSON. `sd:acts` is a sorted set of the newest acts as JSON, by
their numbers, and `sd:acts:count` the last number given.
"""

from samedeal_protocol.events.moderation import Deed
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import Stored

CASES, TEXTS, ACTS, ACT_COUNT = "sd:cases", "sd:cases:text", "sd:acts", "sd:acts:count"
MOST_CASES, MOST_ACTS = 2000, 5000
UNREPORTED = 10**13
"""Added to the time of a game that nobody reported, so that a flood of those hides no report."""


class StoredCase(Stored):
    player: str | None
    race: str | None
    tournament: str | None
    since: int = 0
    reporters: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    foresight: tuple[int, ...] | None = None
    """The numbers of the foreseen moves, once its game has been examined."""

    @property
    def id(self) -> str:
        return ":".join(part or "" for part in (self.player, self.race, self.tournament))


class StoredAct(Stored):
    number: int
    at: int
    by: str
    deed: Deed
    case: StoredCase
    closed_case: bool
    was: str | None = None
    """What it replaced: a name, or a result's `held` or `struck`."""
    undone_by: str | None = None


async def find(store: Store, commit: Commit, id: str) -> StoredCase | None:
    """The commit fails if it changes meanwhile."""
    text = await store.call("HGET", TEXTS, id)
    commit.expect(text, "HGET", TEXTS, id)
    return StoredCase.model_validate_json(text) if text else None


async def put(store: Store, commit: Commit, case: StoredCase) -> None:
    """In a full queue, it takes the place of the last. A game that is pushed out stays held."""
    for last in await store.call("ZRANGE", CASES, MOST_CASES - 1, -1):
        close(commit, last)
    commit.write("ZADD", CASES, case.since + (0 if case.reporters else UNREPORTED), case.id)
    commit.write("HSET", TEXTS, case.id, case.model_dump_json())


def close(commit: Commit, id: str) -> None:
    commit.write("ZREM", CASES, id)
    commit.write("HDEL", TEXTS, id)


async def page(store: Store, offset: int, limit: int) -> tuple[int, list[StoredCase]]:
    total, ids = await store.batch(
        [("ZCARD", CASES), ("ZRANGE", CASES, offset, offset + limit - 1)]
    )
    texts = await store.call("HMGET", TEXTS, *ids) if ids else []
    return total, [StoredCase.model_validate_json(text) for text in texts if text]


async def next_number(store: Store) -> int:
    return int(await store.call("INCR", ACT_COUNT))


def log(commit: Commit, act: StoredAct) -> None:
    commit.write("ZREMRANGEBYSCORE", ACTS, act.number, act.number)
    commit.write("ZADD", ACTS, act.number, act.model_dump_json())
    commit.write("ZREMRANGEBYRANK", ACTS, 0, -MOST_ACTS - 1)


async def act(store: Store, number: int) -> StoredAct | None:
    found = await store.call("ZRANGE", ACTS, number, number, "BYSCORE")
    return StoredAct.model_validate_json(found[0]) if found else None


async def acts_after(store: Store, earlier: StoredAct) -> list[StoredAct]:
    """The later acts on the same case."""
    texts = await store.call("ZRANGE", ACTS, earlier.number + 1, "+inf", "BYSCORE")
    found = map(StoredAct.model_validate_json, texts)
    return [act for act in found if act.case.id == earlier.case.id]


async def acts(store: Store, offset: int, limit: int) -> tuple[int, list[StoredAct]]:
    """Newest first."""
    reads = [("ZCARD", ACTS), ("ZRANGE", ACTS, offset, offset + limit - 1, "REV")]
    total, texts = await store.batch(reads)
    return total, [StoredAct.model_validate_json(text) for text in texts]
