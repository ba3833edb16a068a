"""`sd:daily:DAY:MODE` is a hash: that day's `deal`, and the code of its `challenge`.

The first release kept each player's race there instead, under their id.
"""

from collections.abc import Iterable

from samedeal_protocol.games import ModeName
from samedeal_server.deals.rules import Deal
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


def daily_key(day: str, mode: ModeName) -> str:
    return f"sd:daily:{day}:{mode}"


async def codes_of(store: Store, days: Iterable[tuple[str, ModeName]]) -> list[str | None]:
    return await store.batch([("HGET", daily_key(*day), "challenge") for day in days])


async def chosen(store: Store, days: Iterable[tuple[str, ModeName]]) -> list[bool]:
    return list(map(bool, await store.batch([("EXISTS", daily_key(*day)) for day in days])))


async def load(store: Store, day: str, mode: ModeName) -> tuple[Deal | None, list[str]]:
    """The day's deal if it has been chosen, and the races that the first release began on it."""
    words = await store.call("HGETALL", daily_key(day, mode))
    fields = dict(zip(words[::2], words[1::2], strict=True))
    deal, _ = fields.pop("deal", None), fields.pop("challenge", None)
    return Deal.model_validate_json(deal) if deal else None, list(fields.values())


def save(commit: Commit, day: str, mode: ModeName, deal: Deal, code: str, life: int) -> None:
    """The commit fails if the day has a challenge already."""
    key = daily_key(day, mode)
    commit.expect(None, "HGET", key, "challenge")
    commit.write("HSET", key, "deal", deal.model_dump_json(), "challenge", code)
    commit.write("PEXPIRE", key, life)
