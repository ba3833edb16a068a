"""Taking a player off the ladder, and putting them back.

Store the ban, or delete the player's hash, first. That is what keeps a late result from counting.
"""

from datetime import timedelta
from typing import get_args

from samedeal_protocol.events.ladder import BoardName
from samedeal_protocol.games import MODES
from samedeal_server.challenges.store import challenges, daily, lists
from samedeal_server.coaching import store as coaching
from samedeal_server.ladder.rules.leaderboards import LeaderboardId, periods_of
from samedeal_server.ladder.store import careers, leaderboards, queue
from samedeal_server.ladder.store.leaderboards import PlayerRows
from samedeal_server.players import store as players
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import day_of

UNEXPIRED = range(-2, 2)
"""The days from today whose day and week boards can exist, with one to spare each way."""


async def settle(store: Store, id: str) -> None:
    """Make a player's rows fit their account. A ban keeps them aside, and a bot's are lost."""

    async def decide(commit: Commit) -> None:
        accounts = await players.accounts(store, [id], commit)
        listed, kept = PlayerRows(id, suspended=False), PlayerRows(id, suspended=True)
        leaderboards.note_player_changed(commit)
        if not accounts or accounts[0].player.bot:
            await leaderboards.suspended_rows(store, commit, id)
            leaderboards.remove(commit, await _boards(store, id), id)
            for code in await _dailies(store, id):
                challenges.unrank(commit, code, id)
        elif accounts[0].banned:
            boards = await _boards(store, id)
            for board, merit in zip(
                boards, await listed.merits(store, commit, boards), strict=True
            ):
                if merit is not None:
                    kept.put(commit, board, merit)
                    listed.put(commit, board, None)
            for code in await _challenges(store, id):
                challenges.unrank(commit, code, id)
            queue.remove(commit, id)
        else:
            for board, merit in (await leaderboards.suspended_rows(store, commit, id)).items():
                listed.put(commit, board, merit if merit or board.name != "wins" else None)

    await store.transact(decide)


async def rerank(store: Store, id: str) -> None:
    """Give a player whose ban is lifted their places in challenges again."""
    for code in await _challenges(store, id):
        await challenges.rerank(store, code, id)


async def erase(store: Store, id: str) -> None:
    """Take a player off every board, and forget their ratings, totals and streak."""
    commit = Commit()
    leaderboards.remove(commit, await _boards(store, id), id)
    for code in await _challenges(store, id):
        challenges.unrank(commit, code, id)
    careers.erase(commit, id)
    coaching.erase(commit, id)
    queue.erase(commit, id)
    await store.commit(commit)


async def _boards(store: Store, id: str) -> list[LeaderboardId]:
    today, played = day_of(store.clock.unix()), await careers.days(store, id)
    boards = {LeaderboardId.on(day, "daily", mode) for day in played for mode in MODES}
    for days in UNEXPIRED:
        for name in get_args(BoardName):
            for mode in MODES:
                boards.update(periods_of(today + timedelta(days), name, mode))
    return list(boards)


async def _dailies(store: Store, id: str) -> list[str]:
    days = [(day.isoformat(), mode) for day in await careers.days(store, id) for mode in MODES]
    return list(filter(None, await daily.codes_of(store, days)))


async def _challenges(store: Store, id: str) -> list[str]:
    return [*await _dailies(store, id), *await lists.seen(store, id)]
