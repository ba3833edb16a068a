"""Fan-out: everyone on this node who follows one tournament, and when each is sent what.

Passes are further apart the larger the field. A viewer who takes excerpts also waits for their
ration. A new phase or round waits for neither.
"""

import math
import time
from dataclasses import dataclass, field

from samedeal_protocol.events.tournaments import Tournament
from samedeal_protocol.excerpts import DEFAULT_WINDOW, SMALL_FIELD, Window
from samedeal_protocol.settings import MAX_SEATS
from samedeal_server.net.connection import Connection
from samedeal_server.net.fanout import Feed, Ration
from samedeal_server.net.picture import Picture
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.tournaments.api.picture_cache import (
    RoundPictures,
    StandingsPictures,
    takes_excerpts,
)
from samedeal_server.tournaments.commands.cache import CachedTournament
from samedeal_server.tournaments.rules.excerpts import ONLY_THOSE_NAMED
from samedeal_server.tournaments.rules.pictures import phase_of, tournament_of
from samedeal_server.tournaments.rules.state import TournamentState

SHORTEST_PASS, LONGEST_PASS = 0.1, 2.0
LIVE_SCORES = 0.3
"""The fewest seconds between two looks at the tables' scores."""
ROW_BYTES = 150
RATE = 2000
"""Bytes a second of a large field's standings and tables."""


@dataclass(slots=True)
class TournamentViewer:
    revision: float = -1
    stage: tuple[str, int] | None = None
    """The phase and the round that they last heard of."""
    window: Window = DEFAULT_WINDOW
    wants_tables: bool = False
    tables_window: Window | None = None
    tables: bytes = b""
    tables_round: int = 0
    ration: Ration = field(default_factory=lambda: Ration(RATE))

    def look_at(self, window: Window, tables: bool, tables_window: Window | None) -> None:
        """What was spent on earlier pages must not hold back this one's news."""
        self.window, self.wants_tables, self.tables_window = window, tables, tables_window
        self.tables, self.ration = b"", Ration(RATE)


class TournamentFeed(Feed[TournamentViewer]):
    def __init__(self, runtime: Runtime, cached: CachedTournament) -> None:
        super().__init__(runtime.background, cached.state.code)
        self.cached, self._clock = cached, runtime.store.clock
        self._number = 0
        self._standings: StandingsPictures | None = None
        self._phases: list[StandingsPictures] = []
        """The first picture of each phase that is yet to be announced."""
        self._rounds: dict[int, tuple[RoundPictures, float]] = {}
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
    def standings(self) -> StandingsPictures:
        if self._standings is None:
            state = self.cached.state
            whole = tournament_of(state, self._clock.moment())
            self._standings = StandingsPictures(self._number, state, whole)
        return self._standings

    async def round(self, number: int) -> RoundPictures:
        """Made once for each version of the tournament, and again as its live scores age."""
        pictures, good_until = self._rounds.get(number, (None, 0.0))
        if pictures is None or time.monotonic() >= good_until:
            pictures = RoundPictures(*await self.cached.round(number, recent=True))
            if pictures.state is self.cached.state:
                live = any(match.racing for match in pictures.state.rounds[number - 1].matches)
                good_for = self.pace / 2 if len(pictures.state.entries) > SMALL_FIELD else 0
                self._rounds[number] = pictures, time.monotonic() + good_for if live else math.inf
        return pictures

    def reply_to(self, connection: Connection) -> tuple[Tournament, Picture]:
        viewer = self.viewer_for(connection)
        return self._take(connection, viewer, self.standings)

    def introduce_tables(self, connection: Connection, tables: RoundPictures) -> None:
        if viewer := self.viewers.get(connection):
            self._send_tables(connection, viewer, self.standings, tables)
            self.wake()

    def viewer_for(self, connection: Connection) -> TournamentViewer:
        if (viewer := self.viewers.get(connection)) is None:
            viewer = self.add(connection, TournamentViewer())
            if len(self.viewers) == 1:
                # News that came while nobody followed it has been left waiting.
                self.wake()
        return viewer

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
        self._standings, self._rounds = None, {}
        was, phase = phase_of(before), phase_of(state)
        if (was, phase) == ("lobby", "over"):
            event = self.standings.whole
            passed = event.model_copy(update={"phase": "running", "version": event.version - 1})
            self._phases.append(StandingsPictures(self._number - 0.5, state, passed))
        if was != phase:
            self._phases.append(self.standings)
        self.wake(urgent=was != phase or len(before.rounds) != len(state.rounds))

    async def _send_pass(self) -> None:
        await self.cached.catch_up()
        announced, self._phases = self._phases, []
        for standings in announced:
            async for connection, viewer in self._each(self._size):
                self._send_standings(connection, viewer, standings)
        state = self.cached.state
        wanted = bool(state.rounds) and any(v.wants_tables for v in self.viewers.values())
        self._live = wanted and any(match.racing for match in state.present)
        tables = await self.round(len(state.rounds)) if wanted else None
        if self._phases:
            # A phase came meanwhile. It goes first, in the pass that it has asked for.
            return
        standings = self.standings
        stage = standings.whole.phase, standings.whole.round
        async for connection, viewer in self._each(self._size):
            new_tables = tables and viewer.wants_tables and viewer.tables_round != tables.number
            urgent = viewer.stage != stage or new_tables
            if takes_excerpts(connection, state) and not (urgent or viewer.ration.has_some):
                self.wake()
                continue
            self._send_standings(connection, viewer, standings)
            if tables and viewer.wants_tables:
                self._send_tables(connection, viewer, standings, tables)
        if self._live:
            self.wake()

    @property
    def _size(self) -> int:
        """About how many bytes a viewer of the whole field is sent."""
        return ROW_BYTES * (len(self.cached.state.entries) + 1)

    def _take(
        self, connection: Connection, viewer: TournamentViewer, standings: StandingsPictures
    ) -> tuple[Tournament, Picture]:
        event, picture = standings.of(connection, viewer.window)
        viewer.revision, viewer.stage = standings.number, (event.phase, event.round)
        return event, picture

    def _send_standings(
        self, connection: Connection, viewer: TournamentViewer, standings: StandingsPictures
    ) -> None:
        if viewer.revision < standings.number:
            event, picture = self._take(connection, viewer, standings)
            if event.excerpt:
                viewer.ration.spend(picture)
            connection.show(("tournament", self.code, event.phase), picture)

    def _send_tables(
        self,
        connection: Connection,
        viewer: TournamentViewer,
        standings: StandingsPictures,
        tables: RoundPictures,
    ) -> None:
        if viewer.tables_window:
            picture = tables.of(connection, viewer.tables_window)
        else:
            rows = standings.of(connection, viewer.window)[0].standings
            picture = tables.of(connection, ONLY_THOSE_NAMED, (row.player.id for row in rows))
        if picture.json != viewer.tables:
            viewer.tables, viewer.tables_round = picture.json, tables.number
            if takes_excerpts(connection, tables.state):
                viewer.ration.spend(picture)
            connection.show(("tournament_round", self.code), picture)
