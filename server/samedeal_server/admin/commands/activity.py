"""Counting each day's players and games, in the commit that closes a race."""

from samedeal_server.admin.store import activity
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.store.store import Store
from samedeal_server.values import day_of


async def count_activity(store: Store, change: RaceChange) -> None:
    race = change.race
    if change.reached("over") and not race.is_trial and (ids := race.played_by):
        await activity.count(store, change.commit, day_of(store.clock.unix(change.now)), ids)
