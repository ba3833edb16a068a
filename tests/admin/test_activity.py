"""The players and games of each day."""

import asyncio
from datetime import date

from samedeal_server.admin.store import activity, upkeep
from samedeal_server.values import DAY
from tests.support.challenges import play_to
from tests.support.ladder import store_of
from tests.support.wire import race_between


async def test_a_player_counts_once_a_day_and_a_game_needs_a_move(node, ana, bo, cy):
    for _ in range(2):
        await play_to(ana, await race_between(ana), 0)
    race = await race_between(bo, cy)
    await cy.play(race, "finish")
    await play_to(bo, race, 0)
    days = (await upkeep.status(store_of(node), 2)).days
    assert sum(day.games for day in days) == 3
    assert sum(day.players for day in days) == 2


async def test_games_that_end_together_count_their_player_once(node):
    store, first, second = store_of(node), date(2027, 1, 7), date(2027, 1, 8)

    def game(day, *ids):
        return store.transact(lambda commit: activity.count(store, commit, day, ids))

    await asyncio.gather(*(game(first, "ana", f"p{n}") for n in range(5)), game(second, "ana"))
    assert await activity.last_days(store, second, 3) == [
        ("2027-01-08", 1, 1),
        ("2027-01-07", 6, 10),
        ("2027-01-06", 0, 0),
    ]
    assert 399 * DAY < await store.call("PTTL", "sd:activity:2027-01-07") <= 400 * DAY
    assert DAY < await store.call("PTTL", "sd:activity:2027-01-07:players") < 2 * DAY
