"""Fan-out: everyone on this node who follows one tournament, and when each is sent what.

Passes are further apart the larger the field. A new phase or round does not wait.
"""

from dataclasses import dataclass
from typing import NamedTuple

from samedeal_protocol.events.tournaments import Tournament
from samedeal_protocol.settings import MAX_SEATS
from samedeal_server.net.connection import Connection
from samedeal_server.net.fanout import Feed
from samedeal_server.net.picture import Picture
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.tournaments.commands.cache import CachedTournament
from samedeal_server.tournaments.rules.pictures import phase_of, tournament_of
from samedeal_server.tournaments.rules.state import TournamentState

SHORTEST_PASS, LONGEST_PASS = 0.1, 2.0
LIVE_SCORES = 0.3
"""The fewest seconds between two looks at the tables' scores."""


class Revision(NamedTuple):
    number: float
    event: Tournament
    picture: Picture


@dataclass(slots=True)
class TournamentViewer:
    revision: float = -1
    wants_tables: bool = False
    tables: Picture | None = None


class TournamentFeed(Feed[TournamentViewer]):
    def __init__(self, runtime: Runtime, cached: CachedTournament) -> None:
        super().__init__(runtime.background, cached.state.code)
        self.cached, self._clock = cached, runtime.store.clock
        self._number = 0
        self._revision: Revision | None = None
        self._phases: list[Revision] = []
        """The first picture of each phase that is yet to be announced."""
        self._tables: Picture | None = None
        self._live = False
        """Whether someone is following races that are still being played."""
        cached.listener = self

    @property
    def ended(self) -> bool:
        return self.cached.state.ended

    @property
    def pace(self) -> float:
        shortest = LIVE_SCORES if self._live else SHORTEST_PASS
        return max(shortest, LONGEST_PASS * len(self.cached.state.entries) / MAX_SEATS)

    @property
    def revision(self) -> Revision:
        if self._revision is None:
            event = tournament_of(self.cached.state, self._clock.moment())
            self._revision = Revision(self._number, event, Picture(event))
        return self._revision

    def viewer_for(self, connection: Connection) -> TournamentViewer:
        return self.viewers.get(connection) or self.add(connection, TournamentViewer())

    def drop(self, connection: Connection) -> None:
        super().drop(connection)
        if not self.viewers and self.cached.listener is self:
            self.cached.listener = None

    def times_moved(self) -> None:
        if not self.ended:
            self.changed(self.cached.state)

    def changed(self, before: TournamentState) -> None:
        state = self.cached.state
        self._number += 1
        self._revision = None
        was, phase = phase_of(before), phase_of(state)
        if (was, phase) == ("lobby", "over"):
            event = self.revision.event
            passed = event.model_copy(update={"phase": "running", "version": event.version - 1})
            self._phases.append(Revision(self._number - 0.5, passed, Picture(passed)))
        if was != phase:
            self._phases.append(self.revision)
        self.wake(urgent=was != phase or len(before.rounds) != len(state.rounds))

    async def _send_pass(self) -> None:
        if self.cached.stale:
            await self.cached.refresh()
        await self._send_standings()
        await self._send_tables()

    async def _send_standings(self) -> None:
        revisions, self._phases = [*self._phases, self.revision], []
        for number, event, picture in revisions:
            async for connection, viewer in self._each(len(picture.frame)):
                if viewer.revision < number:
                    viewer.revision = number
                    connection.show(("tournament", self.code, event.phase), picture)

    async def _send_tables(self) -> None:
        state = self.cached.state
        wanted = bool(state.rounds) and any(v.wants_tables for v in self.viewers.values())
        self._live = wanted and any(match.racing for match in state.present)
        if not wanted:
            return
        picture = Picture(await self.cached.round(len(state.rounds)))
        if self._tables and self._tables.json == picture.json:
            picture = self._tables
        self._tables = picture
        async for connection, viewer in self._each(len(picture.frame)):
            if viewer.wants_tables and viewer.tables is not picture:
                viewer.tables = picture
                connection.show(("tournament_round", self.code), picture)
        if self._live:
            self.wake()
