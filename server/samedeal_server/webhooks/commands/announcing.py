"""Putting what has started or ended in the queues, within the commit that causes it."""

from collections.abc import Callable, Sequence
from functools import partial

from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import Moment
from samedeal_server.webhooks import store as webhooks
from samedeal_server.webhooks.rules.events import Data, milestones, race_data, tournament_data
from samedeal_server.webhooks.rules.subscriptions import Subscription


class Announcer:
    def __init__(self, store: Store, subscriptions: Sequence[Subscription]) -> None:
        self._store, self.subscriptions = store, subscriptions

    async def follow_nodes(self) -> None:
        """For `samedeal admin`, whose shell need not have the nodes' settings."""
        self.subscriptions = await webhooks.subscriptions(self._store)

    async def announce_race(self, change: RaceChange) -> None:
        if not self.subscriptions:
            return
        race, moment = change.race, self._store.clock.moment()._replace(now=change.now)
        announce = partial(self._announce, change.commit, moment, race.settings.listed, race)
        if change.reached("running"):
            announce("race.started", partial(race_data, race, None, moment))
        if change.reached("over"):
            announce("race.ended", partial(race_data, race, change.played, moment))

    def announce_tournament(
        self, commit: Commit, was: TournamentState, state: TournamentState, moment: Moment
    ) -> None:
        for milestone in milestones(was, state) if self.subscriptions else ():
            data = partial(tournament_data, state, milestone, moment)
            self._announce(commit, moment, state.settings.listed, None, milestone.event, data)

    def _announce(
        self,
        commit: Commit,
        moment: Moment,
        listed: bool,
        race: RaceState | None,
        event: str,
        data: Callable[[], Data],
    ) -> None:
        if wanting := [s for s in self.subscriptions if s.wants(event, listed, race)]:
            message = webhooks.announcement(commit, event, data(), moment)
            for subscription in wanting:
                webhooks.enqueue(commit, subscription, message)
