"""What keeps an offer of a rematch open.

`sd:player:{ID}:offer` is the code of the rematch that the player has offered or accepted, until
they take up anything else. `sd:race:{CODE}:missed` is a hash of how many roll calls in a row each
such player has left unanswered. An answer removes the player's field.
"""

from collections.abc import Collection

from samedeal_server.players import store as players
from samedeal_server.races.store.races import race_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import DAY

ROLL_CALL = "roll_call"
KEPT = 60_000


def offer_key(player: str) -> str:
    return f"{players.player_key(player)}:offer"


def missed_key(code: str) -> str:
    return f"{race_key(code)}:missed"


def accept(commit: Commit, player: str, code: str) -> None:
    commit.write("SET", offer_key(player), code, "PX", DAY)
    commit.write("HDEL", missed_key(code), player)


def turn_away(commit: Commit, ids: Collection[str]) -> None:
    if ids:
        commit.write("DEL", *map(offer_key, ids))


async def turned_away(store: Store, code: str, ids: list[str]) -> list[str]:
    codes = await store.call("MGET", *map(offer_key, ids))
    return [id for id, accepted in zip(ids, codes, strict=True) if accepted != code]


async def missed(store: Store, code: str, ids: list[str]) -> list[int]:
    return [int(count or 0) for count in await store.call("HMGET", missed_key(code), *ids)]


def call_roll(commit: Commit, code: str, ids: list[str]) -> None:
    for player in ids:
        commit.write("HINCRBY", missed_key(code), player, 1)
        players.tell(commit, player, ROLL_CALL, code)
    commit.write("PEXPIRE", missed_key(code), KEPT)


def ask_again(commit: Commit, code: str, ids: Collection[str]) -> None:
    """A roll call between the timer's, which nobody is counted as having missed."""
    for player in ids:
        commit.write("HSETNX", missed_key(code), player, 0)
        players.tell(commit, player, ROLL_CALL, code)
    commit.write("PEXPIRE", missed_key(code), KEPT)


async def unanswered(store: Store, code: str) -> set[str]:
    return set(await store.call("HKEYS", missed_key(code)))


async def answer(store: Store, code: str, player: str) -> None:
    await store.call("HDEL", missed_key(code), player)
