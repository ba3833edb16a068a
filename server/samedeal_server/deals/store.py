"""Proven deals.

`sd:deals:MODE` is the pool: a list of deals as JSON, each of which leaves it once.
`sd:daily:DAY:MODE` is a hash: that day's `deal`, and each player's race under their id.
"""

from samedeal_protocol.games import ModeName
from samedeal_server.races.rules.state import Deal
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

DAILY_LIFE = 3 * 24 * 3600 * 1000


def pool_key(mode: ModeName) -> str:
    return f"sd:deals:{mode}"


def daily_key(day: str, mode: ModeName) -> str:
    return f"sd:daily:{day}:{mode}"


async def take(store: Store, mode: ModeName, most: int) -> list[Deal]:
    taken = await store.call("LPOP", pool_key(mode), most) or []
    return [Deal.model_validate_json(deal) for deal in taken]


async def add(store: Store, mode: ModeName, deal: Deal) -> None:
    await store.call("RPUSH", pool_key(mode), deal.model_dump_json())


async def sizes(store: Store, modes: list[ModeName]) -> list[int]:
    return await store.batch([("LLEN", pool_key(mode)) for mode in modes])


async def load_daily(
    store: Store, day: str, mode: ModeName, player: str
) -> tuple[Deal | None, str | None]:
    """The day's deal if it has been chosen, and the player's race on it if they have begun one."""
    deal, code = await store.call("HMGET", daily_key(day, mode), "deal", player)
    return Deal.model_validate_json(deal) if deal else None, code


def choose_daily(commit: Commit, day: str, mode: ModeName, deal: Deal) -> None:
    """The first choice stands."""
    commit.write("HSETNX", daily_key(day, mode), "deal", deal.model_dump_json())
    commit.write("PEXPIRE", daily_key(day, mode), DAILY_LIFE)


def enter_daily(commit: Commit, day: str, mode: ModeName, player: str, code: str) -> None:
    """The commit fails if the player has had their attempt."""
    commit.expect(None, "HGET", daily_key(day, mode), player)
    commit.write("HSET", daily_key(day, mode), player, code)
