"""The present pictures of one race, each made when first wanted and shared until it changes."""

from collections.abc import Set

from samedeal_protocol.cards import Card
from samedeal_server.net.picture import Picture
from samedeal_server.races.rules.pictures import race_of, scores_json
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import Sight, board_of, clear_cards
from samedeal_server.races.rules.table import Table
from samedeal_server.store.clock import Clock


class PictureCache:
    __slots__ = ("_boards", "_clear", "_clock", "_race", "_scores", "_table")

    def __init__(self, table: Table, clock: Clock) -> None:
        self._table, self._clock = table, clock
        self._race: Picture | None = None
        self._scores: Picture | None = None
        self._clear: Set[Card] | None = None
        self._boards: dict[tuple[int, Sight], tuple[object, Picture]] = {}

    def changed(self) -> None:
        self._race = self._scores = self._clear = None

    def race(self) -> Picture:
        race = self._table.race
        # A daily deal becomes public by the clock alone.
        if self._race is None or (race.ended and race.secret_until is not None):
            self._race = Picture(race_of(self._table, self._clock.moment()))
        return self._race

    def scores(self) -> Picture:
        if self._scores is None:
            self._scores = Picture(scores_json(self._table, self._clock.lost))
        return self._scores

    def board(self, seat: Seat, sight: Sight) -> Picture:
        if sight == "fog" and self._clear is None:
            self._clear = clear_cards(self._table)
        clear = (self._clear if sight == "fog" else None) or frozenset()
        edition = (seat, seat.seq, self._table.status(seat), len(clear))
        kept = self._boards.get((seat.number, sight))
        if kept and kept[0] == edition:
            return kept[1]
        picture = Picture(board_of(self._table, seat, sight, clear))
        if kept and kept[1].json == picture.json:
            picture = kept[1]
        self._boards[seat.number, sight] = edition, picture
        return picture
