"""Fan-out: everyone on this node who follows one race, and when each is sent what.

Players in a small race get each score at once. Everyone else is brought up to date in passes, each
with the newest pictures only. In a large field a viewer who takes excerpts also waits for their
ration. A change of phase waits for neither.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from samedeal_protocol.events.watching import Spectators
from samedeal_protocol.excerpts import DEFAULT_WINDOW, SMALL_FIELD, Window
from samedeal_protocol.requests.watching import MAX_BOARDS
from samedeal_protocol.settings import MAX_SEATS
from samedeal_server.net.connection import Connection
from samedeal_server.net.fanout import SLICE, Feed, Ration
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.picture_cache import PictureCache
from samedeal_server.races.commands.cache import CachedRace
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.excerpts import Look
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import is_delayed, sight_of
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.runtime.runtime import Runtime

SMALL = 8
"""The most seats at which changes go to the players one by one."""
SHORTEST_PASS, LONGEST_PASS = 0.1, 0.3
ROWS_RATE, STOPPED_RATE = 1800, 900
"""Bytes a second of a large field's rows; and for a stopped player, of rows and of boards."""


@dataclass(slots=True, eq=False)
class RaceViewer:
    connection: Connection
    player: str
    picks: Sequence[str] | None = None
    caster: str | None = None
    """The SHA-256 of the key that they watch with, which may since have been replaced."""
    silent: bool = False
    """Whether their line has left a ping unanswered."""
    race_revision: int = 0
    scores_revision: int = -1
    boards_revision: int = -1
    boards: dict[int, Picture] = field(default_factory=dict)
    """What was last sent of each rival's board."""
    own_board: object = None
    prelude: Picture | None = None
    """To be sent once, after the race and before their board."""
    window: Window = DEFAULT_WINDOW
    rations: tuple[Ration, Ration] | None = None

    def rationed(self) -> tuple[Ration, Ration]:
        """Of rows and of boards. They are made only once the field is large."""
        self.rations = self.rations or (Ration(ROWS_RATE), Ration(STOPPED_RATE))
        return self.rations


class RaceFeed(Feed[RaceViewer]):
    def __init__(
        self,
        runtime: Runtime,
        cached: CachedRace,
        lost: Callable[["RaceFeed", RaceViewer], None],
        place: Callable[[RaceViewer, CachedRace], None],
        table: Table | None = None,
    ) -> None:
        """`lost` is told of a player in play whose connection has closed, and `place` is handed a
        caster who belongs in another feed. `table` is shown in place of the copy's own.
        """
        super().__init__(runtime.background, cached.table.code)
        self.cached, self.table = cached, table or cached.table
        self.pictures = PictureCache(self.table, runtime.store.clock)
        self.playing: list[RaceViewer] = []
        self._lost, self._place = lost, place
        self._race_revision = self._scores_revision = 0
        self._scores_subject = ("scores", self.code)
        self._spectators: Picture | None = None
        self._stopped = False
        """Whether a player has been heard to stop, which is news even during the countdown."""
        if table is None:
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
                self.playing.append(viewer)
            self.add(connection, viewer)
        return viewer

    def drop(self, connection: Connection) -> None:
        if (viewer := self.viewers.pop(connection, None)) and viewer in self.playing:
            self.playing.remove(viewer)
            if not connection.open:
                self._lost(self, viewer)
        if not self.viewers and self.cached.listener is self:
            self.cached.listener = None

    def race_for(self, connection: Connection) -> Picture:
        """The reply to a request, whether or not its caller follows the race."""
        viewer = self.viewers.get(connection) or RaceViewer(connection, connection.player_id)
        picture = self.pictures.race(look := self._look(viewer))
        return viewer.rationed()[0].spend(picture) if look else picture

    def introduce(
        self,
        viewer: RaceViewer,
        prelude: Picture | None,
        *,
        race: bool = False,
        scores: bool = False,
    ) -> None:
        """Send a viewer all that they may see, whatever they have had before."""
        viewer.prelude = prelude
        viewer.boards.clear()
        viewer.own_board, viewer.scores_revision, viewer.boards_revision = None, -1, -1
        if race:
            viewer.race_revision = -1
        if scores and not self.table.race.dealt:
            viewer.connection.show(self._scores_subject, self.pictures.scores(self._look(viewer)))
        self._update(viewer)
        if self._spectators:
            viewer.connection.show(("spectators", self.code), self._spectators)

    def times_moved(self) -> None:
        if not self.ended:
            self.race_changed(self.table.race)

    def race_changed(self, before: RaceState) -> None:
        race = self.table.race
        if race.caster_delay and not self.table.behind:
            for viewer in list(self.viewers.values()):
                if is_delayed(self.table, viewer.player, viewer.caster):
                    self._place(viewer, self.cached)
        self.pictures.changed()
        self._race_revision += 1
        self._scores_revision += 1
        self.playing = [v for v in self.viewers.values() if self.table.is_playing(v.player)]
        passed = phases.skipped(before.phase, race.phase)
        for steps_back, phase in zip(range(len(passed), 0, -1), passed, strict=True):
            picture = self.pictures.passing(
                race.but(phase=phase, version=race.version - steps_back)
            )
            for connection, viewer in self.viewers.items():
                connection.show(("race", self.code, phase), picture(self._look(viewer)))
        if race.phase != before.phase:
            # Each excerpt is made for its reader, so those of a crowd are left to a pass.
            crowd = len(self.viewers) > SLICE
            for viewer in self.viewers.values():
                if crowd and viewer.connection.excerpts:
                    viewer.rations = None
                else:
                    self._update(viewer)
            if crowd:
                self.wake(urgent=True)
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
            self.playing = [v for v in self.playing if v.connection is not mover]
            self._tell_players()
            self.playing = [v for v in self.playing if table.is_playing(v.player)]
            self.wake()
            return
        small = len(table.seats) <= SMALL
        for viewer in self.playing if small else ():
            if viewer.player != player:
                viewer.connection.show(self._scores_subject, self.pictures.scores())
            elif viewer.connection is not mover:
                self._update(viewer)
            viewer.scores_revision = revision
        if not small or len(self.playing) < len(self.viewers):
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
            for viewer in self.playing:
                self._update(viewer)
        if not small or len(self.playing) < len(self.viewers):
            self.wake()

    async def _send_pass(self) -> None:
        async for _, viewer in self._each():
            self._update(viewer, rationed=True)

    def _look(self, viewer: RaceViewer) -> Look | None:
        if len(self.table.seats) <= SMALL_FIELD or not viewer.connection.excerpts:
            return None
        seated = viewer.player if self.table.seat_of(viewer.player) else None
        return Look(seated, viewer.window, tuple(viewer.picks or ()))

    def _update(self, viewer: RaceViewer, *, rationed: bool = False) -> None:
        """The deal is announced before its boards, and the result after them."""
        table, look = self.table, self._look(viewer)
        rows = boards = None
        if look:
            rows, boards = viewer.rationed()
            boards = boards if look.player else None
            stopped = look.player and table.running and not table.is_playing(look.player)
            rows.rate = STOPPED_RATE if stopped else ROWS_RATE
        rows_wait = rationed and rows is not None and not rows.has_some
        boards_wait = rationed and boards is not None and not boards.has_some
        # The change that is being read may be a delay, which this move has yet to wait out.
        if viewer.caster and self.cached.in_doubt and not (table.behind or table.ended):
            boards_wait = True
        revision = self._scores_revision
        if not (table.ended or rows_wait):
            self._send_race(viewer, look, rows)
        if viewer.prelude:
            viewer.connection.show(("prelude", self.code), viewer.prelude)
            viewer.prelude = None
        if look and table.ended:
            # The result has the same rows.
            viewer.scores_revision = revision
        if (table.dealt or self._stopped) and viewer.scores_revision != revision and not rows_wait:
            viewer.scores_revision = revision
            self._show(viewer, self._scores_subject, self.pictures.scores(look), rows)
        if table.dealt and viewer.boards_revision != revision:
            self._send_own_board(viewer)
            if not boards_wait:
                viewer.boards_revision = revision
                self._send_rivals_boards(viewer, boards)
        if table.ended and not rows_wait:
            self._send_race(viewer, look, rows)
        if rows_wait or boards_wait:
            self.wake()

    def _show(
        self, viewer: RaceViewer, subject: Hashable, picture: Picture, ration: Ration | None
    ) -> None:
        viewer.connection.show(subject, ration.spend(picture) if ration else picture)

    def _send_race(self, viewer: RaceViewer, look: Look | None, ration: Ration | None) -> None:
        if viewer.race_revision != self._race_revision:
            viewer.race_revision = self._race_revision
            subject = ("race", self.code, self.table.race.phase)
            self._show(viewer, subject, self.pictures.race(look), ration)

    def _send_own_board(self, viewer: RaceViewer) -> None:
        own = self.table.seat_of(viewer.player)
        if own and viewer.own_board != (revision := self._revision_of(own)):
            viewer.own_board = revision
            viewer.connection.show(
                ("board", self.code, own.number), self.pictures.board(own, "own")
            )

    def _send_rivals_boards(self, viewer: RaceViewer, ration: Ration | None) -> None:
        table = self.table
        if table.is_playing(viewer.player):
            return
        own = table.seat_of(viewer.player)
        picked = (
            table.seats[:MAX_BOARDS] if viewer.picks is None else map(table.seat_of, viewer.picks)
        )
        caster = viewer.caster is not None and viewer.caster == table.race.caster
        for seat in picked:
            if seat is None or seat is own:
                continue
            if sight := sight_of(table, viewer.player, seat, caster=caster):
                picture = self.pictures.board(seat, sight)
                if viewer.boards.get(seat.number) is not picture:
                    viewer.boards[seat.number] = picture
                    self._show(viewer, ("board", self.code, seat.number), picture, ration)

    def _revision_of(self, seat: Seat) -> object:
        return seat, seat.seq, self.table.status(seat), self.table.carried
