"""`sd:daily:DAY:MODE` is a hash: that day's `deal`, and each player's race under their id."""

from samedeal_protocol.games import ModeName
from samedeal_server.deals.rules import Deal
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import DAY

DAILY_LIFE = 3 * DAY


def daily_key(day: str, mode: ModeName) -> str:
    return f"sd:daily:{day}:{mode}"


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
