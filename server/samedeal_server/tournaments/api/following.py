"""How connections come to follow tournaments."""

from samedeal_protocol.events.players import Welcome
from samedeal_server.net import protocol1
from samedeal_server.net.connection import Connection
from samedeal_server.players.api.presence import Presence
from samedeal_server.races.api.following import RaceFollowing
from samedeal_server.races.store import races, seats
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.api.feed import TournamentFeed
from samedeal_server.tournaments.commands.cache import CachedTournament, TournamentCache


class TournamentFollowing:
    def __init__(
        self, runtime: Runtime, cache: TournamentCache, presence: Presence, races: RaceFollowing
    ) -> None:
        self._runtime, self._cache, self._presence, self._races = runtime, cache, presence, races

    def follow(self, connection: Connection, cached: CachedTournament) -> TournamentFeed:
        feed = cached.listener
        if not isinstance(feed, TournamentFeed):
            feed = TournamentFeed(self._runtime, cached)
        feed.viewer_for(connection)
        return feed

    async def add_to_welcome(self, caller: Connection, welcome: Welcome) -> Welcome:
        caller.afterwards(lambda: self._runtime.background.spawn(self._welcome_back(caller)))
        return welcome

    def hear_entry(self, news: str) -> None:
        """A player follows their tournament on every connection, not only the one that entered."""
        player, code = news.split()
        for connection in self._presence.connections_of(player):
            if not connection.feed(TournamentFeed, code):
                self._runtime.background.spawn(self._summon(connection, code))

    async def traits(self, code: str) -> dict[str, str]:
        state = (await self._cache.open(code)).state
        return {"mode": state.mode, "format": state.format}

    async def _welcome_back(self, connection: Connection) -> None:
        """Push a returning player their tournaments, and the race that they are due in."""
        store, player = self._runtime.store, connection.player_id
        codes = await tournaments.unfinished_of(store, player)
        if not codes:
            return
        for code in codes:
            await self._summon(connection, code)
        # A round that was dealt during the hello is neither in the welcome nor in the news since.
        (seated,) = await seats.open_races(store, [player])
        for race in await races.load_many(store, seated):
            if race.tournament:
                await self._races.summon(connection, race.code)

    async def _summon(self, connection: Connection, code: str) -> None:
        cached = await self._cache.current(code)
        if connection.protocol == 1 and not protocol1.can_show(await self.traits(code)):
            return
        if connection.open and not connection.feed(TournamentFeed, code):
            self.follow(connection, cached).wake()
