"""The leaderboards' keys.

`sd:board:MODE:NAME:all`, `…:day:DATE` and `…:week:MONDAY` are sorted sets of player ids by merit.
`sd:boards` is a hash that counts the changes to each `MODE:NAME`, and to `players`, so that a node
can tell in one read which open pages are out of date. `sd:race:{CODE}:staked` is the day on which
a Vegas race in play was charged. While a player is banned, `sd:player:{ID}:suspended` has their
rows: a sorted set of the boards' keys.
"""

from collections.abc import AsyncIterator, Iterable, Mapping
from datetime import date
from itertools import chain
from typing import NamedTuple

from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.players.store import player_key
from samedeal_server.races.store.races import race_key
from samedeal_server.store.commit import Commit
from samedeal_server.store.script import Script
from samedeal_server.store.store import PAGE, Store

CHANGES = "sd:boards"
SETTLED_FIRST = "sd:boards:settled-first"
"""Set once every settled rating has the merit of one."""

_PAGE = Script(__package__, "leaderboard_page")


class Place(NamedTuple):
    rank: int
    player: str
    merit: int


class Page(NamedTuple):
    total: int
    offset: int
    places: list[Place]
    own: Place | None


def leaderboard_key(board: LeaderboardId) -> str:
    key = f"sd:board:{board.mode}:{board.name}:{board.period}"
    return f"{key}:{board.first_day}" if board.first_day else key


def suspended_key(player: str) -> str:
    return f"{player_key(player)}:suspended"


class PlayerRows(NamedTuple):
    """One player's rows, on the boards or where a ban keeps them."""

    player: str
    suspended: bool

    def add(self, commit: Commit, boards: list[LeaderboardId], amount: int) -> None:
        for board in boards:
            key, member = self._place(board)
            commit.write("ZINCRBY", key, amount, member)
            if board.name == "wins" and not self.suspended:
                commit.write("ZREMRANGEBYSCORE", key, "-inf", 0)
        _changed(commit, boards)

    def put(self, commit: Commit, board: LeaderboardId, merit: int | None) -> None:
        key, member = self._place(board)
        commit.write(*(("ZREM", key) if merit is None else ("ZADD", key, merit)), member)
        _changed(commit, [board])

    async def merits(
        self, store: Store, commit: Commit, boards: list[LeaderboardId]
    ) -> list[int | None]:
        """The commit fails if one changes meanwhile."""
        reads = [("ZSCORE", *self._place(board)) for board in boards]
        scores = await store.batch(reads)
        for score, read in zip(scores, reads, strict=True):
            commit.expect(score, *read)
        return [None if score is None else _whole(score) for score in scores]

    def _place(self, board: LeaderboardId) -> tuple[str, str]:
        key = leaderboard_key(board)
        return (suspended_key(self.player), key) if self.suspended else (key, self.player)


async def suspended_rows(store: Store, commit: Commit, player: str) -> dict[LeaderboardId, int]:
    """The commit removes them."""
    words, rows = await store.call("ZRANGE", suspended_key(player), 0, -1, "WITHSCORES"), {}
    for key, score in zip(words[::2], words[1::2], strict=True):
        _, _, mode, name, period, *day = key.split(":")
        first_day = date.fromisoformat(day[0]) if day else None
        rows[LeaderboardId(name, mode, period, first_day)] = _whole(score)
        commit.expect(score, "ZSCORE", suspended_key(player), key)
    if rows:
        commit.write("DEL", suspended_key(player))
    return rows


def add(commit: Commit, boards: list[LeaderboardId], amounts: Mapping[str, int]) -> None:
    for board in boards:
        key = leaderboard_key(board)
        for player, amount in amounts.items():
            commit.write("ZINCRBY", key, amount, player)
    _changed(commit, boards if amounts else [])


def put(
    commit: Commit,
    boards: list[LeaderboardId],
    merits: Mapping[str, int],
    *,
    if_better: bool = False,
) -> None:
    if not merits:
        return
    words = list(chain.from_iterable((str(merit), id) for id, merit in merits.items()))
    for board in boards:
        commit.write("ZADD", leaderboard_key(board), *(["GT"] if if_better else []), *words)
    _changed(commit, boards)


def remove(commit: Commit, boards: Iterable[LeaderboardId], *players: str) -> None:
    for board in boards:
        commit.write("ZREM", leaderboard_key(board), *players)
    note_player_changed(commit)


def note_player_changed(commit: Commit) -> None:
    commit.write("HINCRBY", CHANGES, "players", 1)


def stake(commit: Commit, code: str, day: date) -> None:
    commit.write("SET", _stake_key(code), day.isoformat())


async def take_stake(store: Store, commit: Commit, code: str) -> date | None:
    """The day on which a race was charged, if it was. The commit forgets it."""
    day = await store.call("GET", _stake_key(code))
    commit.expect(day, "GET", _stake_key(code))
    commit.write("DEL", _stake_key(code))
    return date.fromisoformat(day) if day else None


async def page(
    store: Store,
    board: LeaderboardId,
    player: str,
    offset: int = 0,
    limit: int = 0,
    around: bool = False,
) -> Page:
    answer = await store.run(_PAGE, [leaderboard_key(board)], [offset, limit, player, int(around)])
    total, offset, rows, rank, own, own_rank = answer
    places: list[Place] = []
    for number, (id, score) in enumerate(zip(rows[::2], rows[1::2], strict=True), offset + 1):
        merit = _whole(score)
        if places and merit != places[-1].merit:
            rank = number
        places.append(Place(rank, id, merit))
    return Page(total, offset, places, Place(own_rank, player, _whole(own)) if own_rank else None)


async def merits(store: Store, boards: list[LeaderboardId], player: str) -> list[int | None]:
    scores = await store.batch([("ZSCORE", leaderboard_key(board), player) for board in boards])
    return [None if score is None else _whole(score) for score in scores]


async def everyone_on(store: Store, board: LeaderboardId) -> AsyncIterator[list[str]]:
    """Pages of ids. One may come twice."""
    cursor = None
    while cursor != "0":
        cursor, found = await store.call(
            "ZSCAN", leaderboard_key(board), cursor or 0, "COUNT", PAGE
        )
        yield found[::2]


async def merits_on(store: Store, board: LeaderboardId, ids: list[str]) -> dict[str, int]:
    """Of those who are listed."""
    found = zip(ids, await store.call("ZMSCORE", leaderboard_key(board), *ids), strict=True)
    return {id: _whole(score) for id, score in found if score is not None}


async def revisions(store: Store, boards: Iterable[LeaderboardId]) -> dict[LeaderboardId, int]:
    """For each board, a number that is different after anything that it shows has changed."""
    distinct = list(set(boards))
    players, *counts = await store.call("HMGET", CHANGES, "players", *map(_family, distinct))
    return {b: int(players or 0) + int(n or 0) for b, n in zip(distinct, counts, strict=True)}


def _changed(commit: Commit, boards: list[LeaderboardId]) -> None:
    for board in boards:
        if board.expires_at is not None:
            commit.write("PEXPIREAT", leaderboard_key(board), board.expires_at)
    for family in set(map(_family, boards)):
        commit.write("HINCRBY", CHANGES, family, 1)


def _family(board: LeaderboardId) -> str:
    return f"{board.mode}:{board.name}"


def _stake_key(code: str) -> str:
    return f"{race_key(code)}:staked"


def _whole(score: str) -> int:
    """Redis may write a large score with an exponent."""
    return int(float(score))
