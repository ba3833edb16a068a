"""Finds what a link leads to. It only reads, and never as any player."""

from samedeal_server.challenges.feature import ChallengeFeature
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.store.races import load
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.site.previews import challenges, races, tournaments
from samedeal_server.site.previews.preview import Preview
from samedeal_server.tournaments.feature import TournamentFeature
from samedeal_server.tournaments.rules.pictures import tournament_of


class Subjects:
    def __init__(
        self,
        runtime: Runtime,
        races: RaceFeature,
        challenges: ChallengeFeature,
        tournaments: TournamentFeature,
    ) -> None:
        self._store, self._built = runtime.store, runtime.built
        self._races, self._challenges, self._tournaments = races, challenges, tournaments

    async def race(self, code: str, *, newest: bool = False) -> Preview:
        """With `newest`, what its plain link leads on to: a rematch, or a challenge."""
        loaded = await load(self._store, code)
        race = loaded.race
        if newest:
            race = await self._races.lobbies.last_after(race)
        if newest and race.phase == "cancelled" and race.challenge:
            return await self.challenge(race.challenge)
        return races.preview_of(race, loaded.now)

    async def challenge(self, code: str) -> Preview:
        return challenges.preview_of(await self._challenges.pictures.public(code))

    async def tournament(self, code: str) -> Preview:
        state = (await self._tournaments.cache.current(code)).state

        async def build() -> Preview:
            return tournaments.preview_of(tournament_of(state, self._store.clock.moment()))

        key = "preview", state.code, state.touched_at, state.version
        return await self._built.get(key, build)
