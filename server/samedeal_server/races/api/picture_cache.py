"""The present pictures of one race, each made when first wanted and shared until it changes."""

from collections.abc import Callable, Sequence, Set
from functools import cache

from samedeal_protocol.cards import Card
from samedeal_protocol.wire import Event
from samedeal_server.net.picture import Picture
from samedeal_server.races.rules.excerpts import Look, RaceExcerpts
from samedeal_server.races.rules.pictures import race_of, scores_json
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import Sight, board_of, clear_cards
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.store.clock import Clock


class PictureCache:
    """A reader with a `Look` gets an excerpt, and any other the whole field."""

    __slots__ = (
        "_boards",
        "_clear",
        "_clock",
        "_cut",
        "_cuts",
        "_order",
        "_race",
        "_scores",
        "_table",
    )

    def __init__(self, table: Table, clock: Clock) -> None:
        self._table, self._clock = table, clock
        self._race: Picture | None = None
        self._scores: Picture | None = None
        self._cut: RaceExcerpts | None = None
        self._cuts: dict[tuple[str, Look], Picture] = {}
        self._order: Sequence[int] = ()
        self._clear: Set[Card] | None = None
        self._boards: dict[tuple[int, Sight], tuple[object, Picture]] = {}

    def changed(self) -> None:
        self._race = self._scores = self._clear = self._cut = None

    def race(self, look: Look | None = None) -> Picture:
        race = self._table.race
        # A closed deal becomes public by the clock alone.
        if race.ended and race.secret_until is not None:
            self._race = self._cut = None
        if look:
            return self._excerpt("race", look, RaceExcerpts.race)
        if self._race is None:
            self._race = Picture(race_of(self._table, self._clock.moment()))
        return self._race

    def scores(self, look: Look | None = None) -> Picture:
        if look:
            return self._excerpt("scores", look, RaceExcerpts.scores)
        if self._scores is None:
            self._scores = Picture(scores_json(self._table, self._clock.lost))
        return self._scores

    def passing(self, race: RaceState) -> Callable[[Look | None], Picture]:
        """The pictures of a phase that the race has passed through."""
        table, moment = self._table, self._clock.moment()
        cut = cache(lambda: RaceExcerpts(table, race, moment))
        return cache(
            lambda look: Picture(cut().race(look) if look else race_of(table, moment, race))
        )

    def board(self, seat: Seat, sight: Sight) -> Picture:
        if sight == "fog" and self._clear is None:
            self._clear = clear_cards(self._table)
        clear = (self._clear if sight == "fog" else None) or frozenset()
        # A seat changes hands when a tournament's entry is moved.
        table, holder = self._table, self._table.players[seat.number]
        edition = (seat, holder, seat.seq, table.status(seat), len(clear), table.carried)
        kept = self._boards.get((seat.number, sight))
        if kept and kept[0] == edition:
            return kept[1]
        picture = Picture(board_of(self._table, seat, sight, clear))
        if kept and kept[1].json == picture.json:
            picture = kept[1]
        self._boards[seat.number, sight] = edition, picture
        return picture

    def _excerpt(
        self, kind: str, look: Look, make: Callable[[RaceExcerpts, Look], Event]
    ) -> Picture:
        table = self._table
        if self._cut is None:
            self._cut = RaceExcerpts(table, table.race, self._clock.moment(), self._order)
            self._order = self._cut.order if table.dealt else ()
            self._cuts = {}
        if (kind, look) not in self._cuts:
            self._cuts[kind, look] = Picture(make(self._cut, look))
        return self._cuts[kind, look]
