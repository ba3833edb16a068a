"""What a player has played.

`sd:player:{ID}:career` is a hash of counts, `MODE:games` and `MODE:solved`. `…:days` is the set of
UTC days on which they played a daily deal, and so also names the daily boards that may list them.
"""

from datetime import date
from typing import NamedTuple

from samedeal_protocol.games import ModeName
from samedeal_server.ladder.store.ratings import ratings_key
from samedeal_server.players.store import player_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


class Games(NamedTuple):
    played: int
    solved: int


def career_key(player: str) -> str:
    return f"{player_key(player)}:career"


def days_key(player: str) -> str:
    return f"{player_key(player)}:days"


def count_game(commit: Commit, player: str, mode: ModeName, solved: bool) -> None:
    commit.write("HINCRBY", career_key(player), f"{mode}:games", 1)
    if solved:
        commit.write("HINCRBY", career_key(player), f"{mode}:solved", 1)


def count_day(commit: Commit, player: str, day: date) -> None:
    commit.write("SADD", days_key(player), day.isoformat())


def erase(commit: Commit, player: str) -> None:
    commit.write("DEL", career_key(player), days_key(player), ratings_key(player))


async def games(store: Store, player: str, modes: list[ModeName]) -> list[Games]:
    rows = await store.batch(
        [("HMGET", career_key(player), f"{mode}:games", f"{mode}:solved") for mode in modes]
    )
    return [Games(int(played or 0), int(solved or 0)) for played, solved in rows]


async def days(store: Store, player: str) -> list[date]:
    return [date.fromisoformat(day) for day in await store.call("SMEMBERS", days_key(player))]
