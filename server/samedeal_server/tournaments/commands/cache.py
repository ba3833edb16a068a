"""This node's copies of tournaments."""

import asyncio
from typing import Protocol

from samedeal_protocol.codes import is_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.tournaments import TournamentRound
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.runtime.cache import Cache, Cached, Listener
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.rules.pictures import phase_of, round_of
from samedeal_server.tournaments.rules.state import TournamentState


class TournamentListener(Listener, Protocol):
    def changed(self, before: TournamentState) -> None: ...

    def wake(self, *, urgent: bool = False) -> None:
        """There is news, which waits for the listener's next `catch_up`."""


class CachedTournament(Cached[TournamentListener]):
    def __init__(self, runtime: Runtime, races: RaceCache, state: TournamentState) -> None:
        super().__init__(runtime)
        self.state, self._races = state, races
        self._changed = asyncio.Event()
        self._outdated = False

    async def catch_up(self) -> None:
        """Read it again if news has come. A large field changes far more often than it is shown."""
        if self._outdated:
            await self.refresh()

    def adopt(self, state: TournamentState) -> None:
        """Take a stored state, unless a newer one is known already."""
        if state.version > self.state.version:
            self._replace(state)

    def hear(self, news: str) -> None:
        version, phase, round = news.split()
        if int(version) > self.state.version:
            self._outdated = True
            if self.listener:
                known = phase_of(self.state), len(self.state.rounds)
                self.listener.wake(urgent=(phase, int(round)) != known)

    async def next_change(self) -> None:
        await self._changed.wait()

    async def round(
        self, number: int, *, recent: bool = False
    ) -> tuple[TournamentState, TournamentRound]:
        """With the live scores of the races that are still being played, and the state it is of."""
        state = self.state
        if number > len(state.rounds):
            raise Refusal(ErrorCode.WRONG_PHASE, f"round {number} has not been paired")
        racing = [m.race for m in state.rounds[number - 1].matches if m.race and m.racing]
        live = {race: (await self._races.open(race)).table for race in racing}
        return state, round_of(state, number, live, recent=recent)

    async def _reread(self) -> None:
        known, self._outdated = self.state, False
        state = (await tournaments.load(self._store, known.code)).state
        if self.state is known and state != known:
            self._replace(state)
        else:
            self.adopt(state)

    def _replace(self, state: TournamentState) -> None:
        before, self.state = self.state, state
        self._changed.set()
        self._changed = asyncio.Event()
        if self.listener:
            self.listener.changed(before)


class TournamentCache(Cache[CachedTournament]):
    def __init__(self, runtime: Runtime, races: RaceCache) -> None:
        super().__init__(runtime)
        self._races = races

    async def current(self, code: str) -> CachedTournament:
        """A copy that is as the store has it."""
        cached = await self.open(code)
        if await tournaments.version_of(self._runtime.store, code) != cached.state.version:
            await cached.refresh()
        return await self.open(code)

    def adopt(self, state: TournamentState) -> None:
        if cached := self.by_code.get(state.code):
            cached.adopt(state)

    def _channel(self, code: str) -> str:
        if not is_code(code):
            raise tournaments.no_such_tournament()
        return tournaments.tournament_key(code)

    async def _load(self, code: str) -> CachedTournament:
        loaded = await tournaments.load(self._runtime.store, code)
        return CachedTournament(self._runtime, self._races, loaded.state)
