"""Playing the daily deal."""

from samedeal_protocol.codes import new_code
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.solving import PlayDaily
from samedeal_server.challenges import store as daily
from samedeal_server.challenges.rules import daily_attempt
from samedeal_server.deals.commands import Deals
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import day_of


class DailyDeals:
    def __init__(self, store: Store, deals: Deals, races: RaceFeature) -> None:
        self._store, self._deals, self._races = store, deals, races

    async def play(self, player: Player, request: PlayDaily) -> RaceState:
        """The player's one attempt at today's deal, new or begun earlier."""
        store, mode = self._store, request.mode

        async def decide(commit: Commit) -> RaceState:
            while True:
                moment = await store.moment()
                day = day_of(moment.unix).isoformat()
                deal, code = await daily.load_daily(store, day, mode, player.id)
                if deal:
                    break
                await self._choose(day, mode)
            if code:
                return (await races.load(store, code)).race
            await self._races.lobbies.require_room(player)
            race = daily_attempt(new_code(), player, request, deal, moment)
            daily.enter_daily(commit, day, mode, player.id, race.code)
            return await self._races.writer.stage(commit, None, race, moment.now)

        return await store.transact(decide)

    async def _choose(self, day: str, mode: ModeName) -> None:
        """The deal is drawn like any other, so nothing about the date foretells it."""
        commit = Commit()
        daily.choose_daily(commit, day, mode, await self._deals.draw(mode, "winnable"))
        await self._store.commit(commit)
