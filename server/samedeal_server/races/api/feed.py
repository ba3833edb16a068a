"""Fan-out: everyone on this node who follows one race, and when each is sent what.

Players in a small race get each score at once. Everyone else is brought up to date in rounds,
each with the newest pictures only. A change of phase goes to all at once.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from samedeal_protocol.events.watching import Spectators
from samedeal_protocol.requests.watching import MAX_BOARDS
from samedeal_protocol.settings import MAX_SEATS
from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.picture_cache import Gallery
from samedeal_server.races.commands.cache import Room
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.pictures import race_of
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import sight_of
from samedeal_server.races.rules.state import RaceState
from samedeal_server.runtime.background import Background
from samedeal_server.store.clock import Clock

SMALL = 8
"""The most seats at which changes go to the players one by one."""
SHORTEST_ROUND, LONGEST_ROUND = 0.1, 0.3
SLICE = 100
"""Viewers served before the players' moves get a turn."""


@dataclass(slots=True, eq=False)
class Viewer:
    connection: Connection
    player: str
    picks: Sequence[str] | None = None
    caster: bool = False
    race_edition: int = 0
    scores_edition: int = -1
    boards: dict[int, Picture] = field(default_factory=dict)
    """What was last sent of each rival's board."""
    own_board: object = None


class Audience:
    def __init__(
        self, room: Room, clock: Clock, background: Background, on_empty: Callable[[str], object]
    ) -> None:
        self.room, self.table = room, room.table
        self.code = room.table.race.code
        self.gallery = Gallery(room.table, clock)
        self.viewers: dict[Connection, Viewer] = {}
        self._clock, self._background, self._on_empty = clock, background, on_empty
        self._playing: list[Viewer] = []
        self._race_edition = self._scores_edition = 0
        self._scores_subject = ("scores", self.code)
        self._spectators: Picture | None = None
        self._round_wanted = self._in_rounds = False
        self._stopped = False
        """Whether a player has been heard to stop, which is news even during the countdown."""
        room.listener = self

    @property
    def spectators(self) -> int:
        return sum(self.table.seat_of(viewer.player) is None for viewer in self.viewers.values())

    def add(self, connection: Connection) -> Viewer:
        """A new viewer is taken to have the race's present picture."""
        if (viewer := self.viewers.get(connection)) is None:
            viewer = Viewer(connection, connection.player.id, race_edition=self._race_edition)
            self.viewers[connection] = viewer
            if self.table.is_playing(viewer.player):
                self._playing.append(viewer)
            connection.follow(f"race:{self.code}", self)
        return viewer

    def drop(self, connection: Connection) -> None:
        if (viewer := self.viewers.pop(connection, None)) and viewer in self._playing:
            self._playing.remove(viewer)
        if not self.viewers and self.room.listener is self:
            self.room.listener = None
            self._on_empty(self.code)

    def introduce(self, viewer: Viewer, *, race: bool = False, scores: bool = False) -> None:
        """Send a viewer all that they may see, whatever they have had before."""
        viewer.boards.clear()
        viewer.own_board, viewer.scores_edition = None, -1
        if race:
            viewer.race_edition = -1
        if scores and not self.table.race.dealt:
            viewer.connection.show(self._scores_subject, self.gallery.scores())
        self._update(viewer)
        if self._spectators:
            viewer.connection.show(("spectators", self.code), self._spectators)

    def race_changed(self, before: RaceState) -> None:
        race = self.table.race
        self.gallery.changed()
        self._race_edition += 1
        self._scores_edition += 1
        self._playing = [v for v in self.viewers.values() if self.table.is_playing(v.player)]
        passed = phases.skipped(before.phase, race.phase)
        for steps_back, phase in zip(range(len(passed), 0, -1), passed, strict=True):
            passing = race.but(phase=phase, version=race.version - steps_back)
            picture = Picture(race_of(self.table, self._clock.moment(), passing))
            for connection in self.viewers:
                connection.show(("race", self.code, phase), picture)
        if race.phase != before.phase:
            for viewer in self.viewers.values():
                self._update(viewer)
        else:
            self._tell_players()

    def seat_changed(self, number: int, mover: object) -> None:
        table = self.table
        seat, player = table.seats[number], table.players[number]
        self.gallery.changed()
        self._scores_edition = edition = self._scores_edition + 1
        if isinstance(mover, Connection) and (viewer := self.viewers.get(mover)):
            viewer.own_board = self._edition_of(seat)
        if seat.status != "playing":
            self._stopped = True
            # A mover hears from their reply that they have stopped, before any rival's board.
            self._playing = [v for v in self._playing if v.connection is not mover]
            self._tell_players()
            self._playing = [v for v in self._playing if table.is_playing(v.player)]
            self._want_round()
            return
        small = len(table.seats) <= SMALL
        for viewer in self._playing if small else ():
            if viewer.player != player:
                viewer.connection.show(self._scores_subject, self.gallery.scores())
            elif viewer.connection is not mover:
                self._update(viewer)
            viewer.scores_edition = edition
        if not small or len(self._playing) < len(self.viewers):
            self._want_round()

    def spectators_changed(self, count: int) -> None:
        picture = Picture(Spectators(race=self.code, count=count))
        if self._spectators is None or picture.json != self._spectators.json:
            self._spectators = picture
            for connection in self.viewers:
                connection.show(("spectators", self.code), picture)

    def _tell_players(self) -> None:
        small = len(self.table.seats) <= SMALL
        if small:
            for viewer in self._playing:
                self._update(viewer)
        if not small or len(self._playing) < len(self.viewers):
            self._want_round()

    def _want_round(self) -> None:
        self._round_wanted = True
        if not self._in_rounds:
            self._in_rounds = True
            self._background.spawn(self._run_rounds())

    async def _run_rounds(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._round_wanted:
                self._round_wanted = False
                began, viewers = loop.time(), list(self.viewers.values())
                for start in range(0, len(viewers), SLICE):
                    for viewer in viewers[start : start + SLICE]:
                        if viewer.connection in self.viewers:
                            self._update(viewer)
                    await asyncio.sleep(0)
                length = max(SHORTEST_ROUND, LONGEST_ROUND * len(self.table.seats) / MAX_SEATS)
                await asyncio.sleep(began + length - loop.time())
        finally:
            self._in_rounds = False

    def _update(self, viewer: Viewer) -> None:
        """The deal is announced before its boards, and the result after them."""
        table = self.table
        if not table.ended:
            self._send_race(viewer)
        if (table.dealt or self._stopped) and viewer.scores_edition != self._scores_edition:
            viewer.scores_edition = self._scores_edition
            viewer.connection.show(self._scores_subject, self.gallery.scores())
            if table.dealt:
                self._send_boards(viewer)
        if table.ended:
            self._send_race(viewer)

    def _send_race(self, viewer: Viewer) -> None:
        if viewer.race_edition != self._race_edition:
            viewer.race_edition = self._race_edition
            viewer.connection.show(("race", self.code, self.table.race.phase), self.gallery.race())

    def _send_boards(self, viewer: Viewer) -> None:
        table, show = self.table, viewer.connection.show
        own = table.seat_of(viewer.player)
        if own and viewer.own_board != (edition := self._edition_of(own)):
            viewer.own_board = edition
            show(("board", self.code, own.number), self.gallery.board(own, "own"))
        if table.is_playing(viewer.player):
            return
        picked = (
            table.seats[:MAX_BOARDS] if viewer.picks is None else map(table.seat_of, viewer.picks)
        )
        for seat in picked:
            if seat is None or seat is own:
                continue
            if sight := sight_of(table, viewer.player, seat, caster=viewer.caster):
                picture = self.gallery.board(seat, sight)
                if viewer.boards.get(seat.number) is not picture:
                    viewer.boards[seat.number] = picture
                    show(("board", self.code, seat.number), picture)

    def _edition_of(self, seat: Seat) -> object:
        return seat, seat.seq, self.table.status(seat)
