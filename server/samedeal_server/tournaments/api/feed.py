"""Fan-out: everyone on this node who follows one tournament, and when each is sent what.

Changes go out in waves, further apart the larger the field. A new phase or round does not wait.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.tournaments import Tournament, TournamentRound
from samedeal_protocol.settings import MAX_SEATS
from samedeal_server.app import Core
from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture
from samedeal_server.store.errors import Unavailable
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.rules.pictures import phase_of, round_of, tournament_of
from samedeal_server.tournaments.rules.state import TournamentState

SHORTEST_WAVE, LONGEST_WAVE = 0.1, 2.0
LIVE_SCORES = 0.3
"""The fewest seconds between two looks at the tables' scores."""
ENDED_KEPT = 4
"""Ended tournaments that a connection goes on following, so that it hears of a late ruling."""
SLICE = 512 * 1024
"""Bytes written before the players' moves get a turn."""


class Edition(NamedTuple):
    number: float
    event: Tournament
    picture: Picture


@dataclass(slots=True)
class Viewer:
    edition: float = -1
    wants_tables: bool = False
    tables: Picture | None = None


class Hall:
    def __init__(self, core: Core, state: TournamentState) -> None:
        self.state, self.code = state, state.code
        self.viewers: dict[Connection, Viewer] = {}
        self.used_at = time.monotonic()
        self._core = core
        self._number = 0
        self._edition: Edition | None = None
        self._phases: list[Edition] = []
        """The first picture of each phase that is yet to be announced."""
        self._tables: Picture | None = None
        self._stale = self._wanted = self._in_waves = False
        self._urgent, self._changed = asyncio.Event(), asyncio.Event()

    @property
    def edition(self) -> Edition:
        if self._edition is None:
            event = tournament_of(self.state, self._core.store.clock.moment())
            self._edition = Edition(self._number, event, Picture(event))
        return self._edition

    def add(self, connection: Connection) -> Viewer:
        if connection not in self.viewers:
            halls = (hall for hall in connection.following.values() if isinstance(hall, Hall))
            for hall in [hall for hall in halls if hall.state.ended][:-ENDED_KEPT]:
                connection.unfollow(f"tournament:{hall.code}")
        viewer = self.viewers.setdefault(connection, Viewer())
        connection.follow(f"tournament:{self.code}", self)
        # Nothing is read again for an empty hall, so news may have been left waiting.
        if self._wanted:
            self.want_wave()
        return viewer

    def drop(self, connection: Connection) -> None:
        self.viewers.pop(connection, None)
        self.used_at = time.monotonic()

    def adopt(self, state: TournamentState) -> None:
        """Take a stored state, unless a newer one is known already."""
        if state.version > self.state.version:
            self.replace(state)

    def replace(self, state: TournamentState) -> None:
        before, self.state = self.state, state
        self._number += 1
        self._edition = None
        was, phase = phase_of(before), phase_of(state)
        if (was, phase) == ("lobby", "over") and self.viewers:
            event = self.edition.event
            passed = event.model_copy(update={"phase": "running", "version": event.version - 1})
            self._phases.append(Edition(self._number - 0.5, passed, Picture(passed)))
        if was != phase and self.viewers:
            self._phases.append(self.edition)
        self._changed.set()
        self._changed = asyncio.Event()
        self.want_wave(urgent=was != phase or len(before.rounds) != len(state.rounds))

    def hear(self, news: str) -> None:
        version, phase, round = news.split()
        if int(version) > self.state.version:
            self.doubt(urgent=(phase, int(round)) != (phase_of(self.state), len(self.state.rounds)))

    def doubt(self, *, urgent: bool = True) -> None:
        self._stale = True
        self.want_wave(urgent=urgent)

    async def refresh(self) -> None:
        """What was known before the read, and is newer than it, was lost in a failover."""
        known = self.state
        state = (await tournaments.load(self._core.store, self.code)).state
        if self.state is known and state != known:
            self.replace(state)
        else:
            self.adopt(state)

    async def next_change(self) -> None:
        await self._changed.wait()

    async def round(self, number: int) -> TournamentRound:
        state = self.state
        if number > len(state.rounds):
            raise Refusal(ErrorCode.WRONG_PHASE, f"round {number} has not been paired")
        racing = [m.race for m in state.rounds[number - 1].matches if m.race and m.racing]
        live = {race: (await self._core.rooms.open(race)).table for race in racing}
        return round_of(state, number, live)

    def want_wave(self, *, urgent: bool = False) -> None:
        self._wanted = True
        if urgent:
            self._urgent.set()
        if not self._in_waves:
            self._in_waves = True
            self._core.background.spawn(self._run_waves())

    async def _run_waves(self) -> None:
        try:
            while self._wanted and self.viewers:
                self._wanted = False
                self._urgent.clear()
                length = max(SHORTEST_WAVE, LONGEST_WAVE * len(self.state.entries) / MAX_SEATS)
                try:
                    await self._send_standings()
                    if await self._send_tables() and not self._wanted:
                        self._wanted, length = True, max(length, LIVE_SCORES)
                except Unavailable:
                    self._stale = self._wanted = True
                except Refusal:
                    # A cancelled lobby has expired, and its last picture stands.
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(length):
                        await self._urgent.wait()
        finally:
            self._in_waves = False

    async def _send_standings(self) -> None:
        if self._stale:
            self._stale = False
            await self.refresh()
        editions, self._phases = [*self._phases, self.edition], []
        for edition in editions:
            subject = ("tournament", self.code, edition.event.phase)
            for count, (connection, viewer) in enumerate(list(self.viewers.items()), 1):
                if viewer.edition < edition.number and connection in self.viewers:
                    viewer.edition = edition.number
                    connection.show(subject, edition.picture)
                    await _breathe(count, edition.picture)

    async def _send_tables(self) -> bool:
        """Whether someone is following races that are still being played."""
        viewers = [(c, viewer) for c, viewer in self.viewers.items() if viewer.wants_tables]
        if not viewers or not self.state.rounds:
            return False
        picture = Picture(await self.round(len(self.state.rounds)))
        if self._tables and self._tables.json == picture.json:
            picture = self._tables
        self._tables = picture
        for count, (connection, viewer) in enumerate(viewers, 1):
            if viewer.tables is not picture and connection in self.viewers:
                viewer.tables = picture
                connection.show(("tournament_round", self.code), picture)
                await _breathe(count, picture)
        return any(match.racing for match in self.state.present)


async def _breathe(count: int, picture: Picture) -> None:
    if count % max(1, min(100, SLICE // len(picture.frame))) == 0:
        await asyncio.sleep(0)
