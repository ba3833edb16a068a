"""Finds what a link leads to. It only reads, and never as any player."""

from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.store.races import load
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.site.previews import races, tournaments
from samedeal_server.site.previews.preview import Preview
from samedeal_server.tournaments.feature import TournamentFeature
from samedeal_server.tournaments.rules.pictures import tournament_of


class Subjects:
    def __init__(
        self, runtime: Runtime, races: RaceFeature, tournaments: TournamentFeature
    ) -> None:
        self._store, self._built = runtime.store, runtime.built
        self._races, self._tournaments = races, tournaments

    async def race(self, code: str, *, newest: bool = False) -> Preview:
        """A race's plain link leads on to its `newest` rematch. No journal is read."""
        loaded = await load(self._store, code)
        race = loaded.race
        if newest:
            race = await self._races.lobbies.last_after(race)
        return races.preview_of(race, loaded.now)

    async def tournament(self, code: str) -> Preview:
        state = (await self._tournaments.cache.current(code)).state

        async def build() -> Preview:
            return tournaments.preview_of(tournament_of(state, self._store.clock.moment()))

        key = "preview", state.code, state.touched_at, state.version
        return await self._built.get(key, build)
