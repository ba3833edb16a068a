"""The server's own public arenas. The next one always exists, so that it can be entered."""

from contextlib import suppress

from samedeal_protocol.codes import new_code
from samedeal_protocol.games import MODES
from samedeal_protocol.requests.tournaments import CreateTournament
from samedeal_server.players.rules import digest
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import Unavailable
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.actions import new_key
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules import founding

PAUSE = 5
"""Seconds in which to read a result."""


class ArenaSchedule:
    def __init__(self, runtime: Runtime, writer: TournamentWriter) -> None:
        self._store, self._config, self._writer = runtime.store, runtime.config, writer
        self._planned_until = 0

    async def keep(self) -> None:
        """Cheap enough to call often. Any number of nodes may, and only one makes each arena."""
        if self._config.arena_every_minutes and self._store.clock.unix() >= self._planned_until:
            with suppress(Unavailable):
                self._planned_until = await self._store.transact(self._plan)

    async def _plan(self, commit: Commit) -> int:
        config, moment = self._config, await self._store.moment()
        if (newest := await tournaments.last_scheduled(self._store, commit)) > moment.unix:
            return newest
        period = max(round(config.arena_every_minutes * 60_000), 1000)
        turn = moment.unix // period + 1
        mode = config.arena_modes[turn % len(config.arena_modes)]
        ask = CreateTournament(
            name=f"{MODES[mode].title} arena",
            format="arena",
            mode=mode,
            duration=max(config.arena_minutes * 60, 1),
            pause=PAUSE,
            starts_at=turn * period,
            listed=True,
        )
        state = founding.founded(ask, new_code(), (), digest(new_key()), new_key(), moment.now)
        self._writer.stage(commit, None, state, moment)
        tournaments.note_scheduled(commit, state.code, turn * period)
        return turn * period
