"""Fan-out: everyone on this node who follows one race, and when each is sent what.

Players in a small race get each score at once. Everyone else is brought up to date in passes,
each with the newest pictures only. A change of phase goes to all at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from samedeal_protocol.events.watching import Spectators
from samedeal_protocol.requests.watching import MAX_BOARDS
from samedeal_protocol.settings import MAX_SEATS
from samedeal_server.net.connection import Connection
from samedeal_server.net.fanout import Feed
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.picture_cache import PictureCache
from samedeal_server.races.commands.cache import CachedRace
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.pictures import race_of
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import sight_of
from samedeal_server.races.rules.state import RaceState
from samedeal_server.runtime.runtime import Runtime

SMALL = 8
"""The most seats at which changes go to the players one by one."""
SHORTEST_PASS, LONGEST_PASS = 0.1, 0.3


@dataclass(slots=True, eq=False)
class RaceViewer:
    connection: Connection
    player: str
    picks: Sequence[str] | None = None
    caster: bool = False
    race_revision: int = 0
    scores_revision: int = -1
    boards: dict[int, Picture] = field(default_factory=dict)
    """What was last sent of each rival's board."""
    own_board: object = None


class RaceFeed(Feed[RaceViewer]):
    def __init__(self, runtime: Runtime, cached: CachedRace) -> None:
        super().__init__(runtime.background, cached.table.code)
        self.cached, self.table = cached, cached.table
        self._clock = runtime.store.clock
        self.pictures = PictureCache(cached.table, self._clock)
        self._playing: list[RaceViewer] = []
        self._race_revision = self._scores_revision = 0
        self._scores_subject = ("scores", self.code)
        self._spectators: Picture | None = None
        self._stopped = False
        """Whether a player has been heard to stop, which is news even during the countdown."""
        cached.listener = self

    @property
    def ended(self) -> bool:
        return self.table.ended

    @property
    def pace(self) -> float:
        return max(SHORTEST_PASS, LONGEST_PASS * len(self.table.seats) / MAX_SEATS)

    @property
    def spectators(self) -> int:
        return sum(self.table.seat_of(viewer.player) is None for viewer in self.viewers.values())

    def viewer_for(self, connection: Connection) -> RaceViewer:
        """A new viewer is taken to have the race's present picture."""
        if (viewer := self.viewers.get(connection)) is None:
            viewer = RaceViewer(connection, connection.player.id, race_revision=self._race_revision)
            if self.table.is_playing(viewer.player):
                self._playing.append(viewer)
            self.add(connection, viewer)
        return viewer

    def drop(self, connection: Connection) -> None:
        if (viewer := self.viewers.pop(connection, None)) and viewer in self._playing:
            self._playing.remove(viewer)
        if not self.viewers and self.cached.listener is self:
            self.cached.listener = None

    def introduce(self, viewer: RaceViewer, *, race: bool = False, scores: bool = False) -> None:
        """Send a viewer all that they may see, whatever they have had before."""
        viewer.boards.clear()
        viewer.own_board, viewer.scores_revision = None, -1
        if race:
            viewer.race_revision = -1
        if scores and not self.table.race.dealt:
            viewer.connection.show(self._scores_subject, self.pictures.scores())
        self._update(viewer)
        if self._spectators:
            viewer.connection.show(("spectators", self.code), self._spectators)

    def times_moved(self) -> None:
        if not self.ended:
            self.race_changed(self.table.race)

    def race_changed(self, before: RaceState) -> None:
        race = self.table.race
        self.pictures.changed()
        self._race_revision += 1
        self._scores_revision += 1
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
        self.pictures.changed()
        self._scores_revision = revision = self._scores_revision + 1
        if isinstance(mover, Connection) and (viewer := self.viewers.get(mover)):
            viewer.own_board = self._revision_of(seat)
        if seat.status != "playing":
            self._stopped = True
            # A mover hears from their reply that they have stopped, before any rival's board.
            self._playing = [v for v in self._playing if v.connection is not mover]
            self._tell_players()
            self._playing = [v for v in self._playing if table.is_playing(v.player)]
            self.wake()
            return
        small = len(table.seats) <= SMALL
        for viewer in self._playing if small else ():
            if viewer.player != player:
                viewer.connection.show(self._scores_subject, self.pictures.scores())
            elif viewer.connection is not mover:
                self._update(viewer)
            viewer.scores_revision = revision
        if not small or len(self._playing) < len(self.viewers):
            self.wake()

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
            self.wake()

    async def _send_pass(self) -> None:
        async for _, viewer in self._each():
            self._update(viewer)

    def _update(self, viewer: RaceViewer) -> None:
        """The deal is announced before its boards, and the result after them."""
        table = self.table
        if not table.ended:
            self._send_race(viewer)
        if (table.dealt or self._stopped) and viewer.scores_revision != self._scores_revision:
            viewer.scores_revision = self._scores_revision
            viewer.connection.show(self._scores_subject, self.pictures.scores())
            if table.dealt:
                self._send_boards(viewer)
        if table.ended:
            self._send_race(viewer)

    def _send_race(self, viewer: RaceViewer) -> None:
        if viewer.race_revision != self._race_revision:
            viewer.race_revision = self._race_revision
            viewer.connection.show(("race", self.code, self.table.race.phase), self.pictures.race())

    def _send_boards(self, viewer: RaceViewer) -> None:
        table, show = self.table, viewer.connection.show
        own = table.seat_of(viewer.player)
        if own and viewer.own_board != (revision := self._revision_of(own)):
            viewer.own_board = revision
            show(("board", self.code, own.number), self.pictures.board(own, "own"))
        if table.is_playing(viewer.player):
            return
        picked = (
            table.seats[:MAX_BOARDS] if viewer.picks is None else map(table.seat_of, viewer.picks)
        )
        for seat in picked:
            if seat is None or seat is own:
                continue
            if sight := sight_of(table, viewer.player, seat, caster=viewer.caster):
                picture = self.pictures.board(seat, sight)
                if viewer.boards.get(seat.number) is not picture:
                    viewer.boards[seat.number] = picture
                    show(("board", self.code, seat.number), picture)

    def _revision_of(self, seat: Seat) -> object:
        return seat, seat.seq, self.table.status(seat)
