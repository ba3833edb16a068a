"""Who came where."""

from collections.abc import Sequence
from typing import NamedTuple

from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import RaceState, Result
from samedeal_server.races.rules.table import Table
from samedeal_server.races.rules.waiting import waited


class Showing(NamedTuple):
    """All that a rank depends on."""

    moved: bool
    score: int
    won: bool
    time: int

    @classmethod
    def of(cls, seat: Seat) -> "Showing":
        moved, counted = any(line.move != "finish" for line in seat.moves), scoring_moves(seat)
        time = counted[-1].time - waited(counted) if counted else 0
        return cls(moved, seat.score, seat.status == "won", time)


def scoring_moves(seat: Seat) -> list[JournalLine]:
    """The moves up to the one that first reached the seat's score."""
    if seat.score == seat.opening.position.score:
        return []
    return seat.journal[: next(line.seq for line in seat.moves if line.score == seat.score)]


def ranks(showings: Sequence[Showing]) -> list[int]:
    """Equal showings share a rank, and the next is skipped: 1, 1, 3."""
    best_first = sorted(showings, key=lambda s: (not s.moved, -s.score, not s.won, s.time))
    places: dict[Showing, int] = {}
    for place, showing in enumerate(best_first, 1):
        places.setdefault(showing, place)
    return [places[showing] for showing in showings]


def ranked(table: Table) -> RaceState:
    """The table's race with every entrant's result."""
    showings = [Showing.of(seat) for seat in table.seats]
    rows = zip(table.race.entrants, table.seats, showings, ranks(showings), strict=True)
    entrants = tuple(
        entrant.but(
            result=Result(
                rank=rank,
                assisted=entrant.hinted or seat.peeked,
                entries=len(seat.journal),
                waited=waited(scoring_moves(seat)),
                **showing._asdict(),
            )
        )
        for entrant, seat, showing, rank in rows
    )
    return table.race.but(entrants=entrants)
