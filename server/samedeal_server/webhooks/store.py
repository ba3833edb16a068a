"""The webhooks' keys. None holds an address or a secret.

`sd:webhooks` is a hash of what each webhook asks for, by name, as the newest node to start was set.
`sd:webhook:{NAME}` is a hash of how its sending stands. `…:queue` is a sorted set of its messages,
by the race time from which each may be sent; a test's is 0. `…:failures` lists its last failures.
"""

import json
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from samedeal_server.store.commit import Commit, Word
from samedeal_server.store.store import Store
from samedeal_server.values import DAY, Moment
from samedeal_server.webhooks.rules.bodies import Announcement
from samedeal_server.webhooks.rules.events import Data
from samedeal_server.webhooks.rules.subscriptions import Subscription

TIMER = "webhook"
SUBSCRIPTIONS = "sd:webhooks"
MOST_WAITING, FAILURES_KEPT = 2000, 10
STATE_LIFE = 30 * DAY


class Sending(NamedTuple):
    """In race time. 0 is never."""

    queued: int = 0
    delivered: int = 0
    failing_since: int = 0
    paused_until: int = 0
    asked_until: int = 0
    """The part of the pause that the receiver asked for."""
    taken_until: int = 0
    """A node is sending. The timer's claim is not enough, since each new message sets it again."""


class Waiting(NamedTuple):
    member: str
    due: int

    @property
    def message(self) -> Announcement:
        return Announcement(*json.loads(self.member)[: len(Announcement._fields)])


class FailedTry(NamedTuple):
    unix: int
    id: str
    event: str
    cause: str


def state_key(name: str) -> str:
    return f"sd:webhook:{{{name}}}"


def queue_key(name: str) -> str:
    return f"{state_key(name)}:queue"


def failures_key(name: str) -> str:
    return f"{state_key(name)}:failures"


def test_key(name: str, id: str) -> str:
    """A test's outcome, for a minute."""
    return f"{state_key(name)}:test:{id}"


def subscribe(commit: Commit, subscriptions: Sequence[Subscription]) -> None:
    commit.write("DEL", SUBSCRIPTIONS)
    for subscription in subscriptions:
        commit.write("HSET", SUBSCRIPTIONS, subscription.name, json.dumps(subscription))


async def subscriptions(store: Store) -> list[Subscription]:
    rows = map(json.loads, await store.call("HVALS", SUBSCRIPTIONS))
    return sorted(Subscription(*row[: len(Subscription._fields)]) for row in rows)


def announcement(commit: Commit, event: str, data: Data, moment: Moment) -> Announcement:
    """Its id sorts after those of the same commit, which is what orders them in a queue."""
    id = f"msg_{len(commit.writes):06x}{secrets.token_hex(12)}"
    return Announcement(id, event, moment.now, moment.unix, data)


def enqueue(commit: Commit, to: Subscription, message: Announcement) -> None:
    """This expects nothing, so it never makes a race's commit fail. The oldest give way."""
    _add(commit, to, message, message.at)
    commit.write("ZREMRANGEBYRANK", queue_key(to.name), 0, -MOST_WAITING - 1)
    count(commit, to.name, "queued")


def enqueue_test(commit: Commit, to: Subscription, message: Announcement) -> Waiting:
    return _add(commit, to, message, 0)


def _add(commit: Commit, to: Subscription, message: Announcement, due: int) -> Waiting:
    member = to_json(tuple(message)).decode()
    commit.write("ZADD", queue_key(to.name), due, member)
    commit.write("PEXPIRE", queue_key(to.name), to.life)
    commit.schedule(TIMER, to.name, message.at)
    return Waiting(member, due)


async def front(store: Store, name: str) -> tuple[Sending, Waiting | None]:
    state, first = await store.batch(
        [
            ("HMGET", state_key(name), *Sending._fields),
            ("ZRANGE", queue_key(name), 0, 0, "WITHSCORES"),
        ]
    )
    sending = Sending(*(int(number or 0) for number in state))
    return sending, Waiting(first[0], int(float(first[1]))) if first else None


def take(commit: Commit, name: str, sending: Sending, until: int) -> None:
    """Fails if another node has begun, or finished, to send since `sending` was read."""
    commit.expect(sending.taken_until or None, "HGET", state_key(name), "taken_until")
    note(commit, name, taken_until=until)


def note(commit: Commit, name: str, **times: int) -> None:
    words: list[Word] = [word for pair in times.items() for word in pair]
    commit.write("HSET", state_key(name), *words)
    commit.write("PEXPIRE", state_key(name), STATE_LIFE)


def count(commit: Commit, name: str, field: str) -> None:
    commit.write("HINCRBY", state_key(name), field, 1)
    commit.write("PEXPIRE", state_key(name), STATE_LIFE)


def remove(commit: Commit, name: str, waiting: Waiting) -> None:
    commit.write("ZREM", queue_key(name), waiting.member)


def postpone(commit: Commit, name: str, waiting: Waiting, until: int) -> None:
    commit.write("ZADD", queue_key(name), "XX", until, waiting.member)


def add_failure(commit: Commit, name: str, failure: FailedTry) -> None:
    commit.write("LPUSH", failures_key(name), json.dumps(failure))
    commit.write("LTRIM", failures_key(name), 0, FAILURES_KEPT - 1)
    commit.write("PEXPIRE", failures_key(name), STATE_LIFE)


async def failures(store: Store, name: str) -> list[FailedTry]:
    """Newest first."""
    rows = map(json.loads, await store.call("LRANGE", failures_key(name), 0, -1))
    return [FailedTry(*row[: len(FailedTry._fields)]) for row in rows]


async def count_waiting(store: Store, name: str) -> int:
    return int(await store.call("ZCOUNT", queue_key(name), 1, "+inf"))


def answer_test(commit: Commit, name: str, id: str, words: str, status: int | None) -> None:
    commit.write("SET", test_key(name, id), json.dumps([words, status]), "EX", 60)


async def test_answer(store: Store, name: str, id: str) -> tuple[str, int | None] | None:
    found = await store.call("GET", test_key(name, id))
    return tuple(json.loads(found)) if found else None
