"""Taking a player off the ladder.

Store the ban, or delete the player's hash, first. That is what keeps a late result from counting.
"""

from datetime import timedelta
from typing import get_args

from samedeal_protocol.events.ladder import BoardName
from samedeal_protocol.games import MODES
from samedeal_server.challenges.store import challenges, daily
from samedeal_server.ladder.rules.leaderboards import LeaderboardId, periods_of
from samedeal_server.ladder.store import careers, leaderboards, queue
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import day_of

UNEXPIRED = range(-2, 2)
"""The days from today whose day and week boards can exist, with one to spare each way."""


async def delist(store: Store, player_id: str) -> None:
    """Take a player off every board, past daily boards included, and out of the queue."""
    await store.commit(await _delisting(store, player_id))


async def erase(store: Store, player_id: str) -> None:
    """Delist a player, and forget their ratings, totals and streak."""
    commit = await _delisting(store, player_id)
    careers.erase(commit, player_id)
    queue.erase(commit, player_id)
    await store.commit(commit)


async def remove_from_leaderboards(store: Store, commit: Commit, player_id: str) -> None:
    today, played = day_of(store.clock.unix()), await careers.days(store, player_id)
    boards = {LeaderboardId.on(day, "daily", mode) for day in played for mode in MODES}
    for days in UNEXPIRED:
        for name in get_args(BoardName):
            for mode in MODES:
                boards.update(periods_of(today + timedelta(days), name, mode))
    leaderboards.remove(commit, boards, player_id)
    dailies = [(day.isoformat(), mode) for day in played for mode in MODES]
    for code in filter(None, await daily.codes_of(store, dailies)):
        challenges.unrank(commit, code, player_id)


async def _delisting(store: Store, player_id: str) -> Commit:
    commit = Commit()
    await remove_from_leaderboards(store, commit, player_id)
    queue.remove(commit, player_id)
    return commit
