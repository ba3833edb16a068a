"""`race` and `scores` for one reader of a large field."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from samedeal_protocol.events.races import Race, Racer, Score, Scores
from samedeal_protocol.excerpts import Excerpt, Window
from samedeal_server.excerpts import choose_rows
from samedeal_server.races.rules.pictures import race_with, racer_of
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.values import Moment

TALLIES = 5
"""How many of those with the most wins are named in a result."""


class Look(NamedTuple):
    """All that one reader's excerpt depends on. Spectators who look alike share one."""

    player: str | None
    window: Window
    picks: tuple[str, ...] = ()


class RaceExcerpts:
    """Good until the table next changes. Each row is made once, when first wanted."""

    def __init__(
        self, table: Table, race: RaceState, moment: Moment, earlier: Sequence[int] = ()
    ) -> None:
        """Of two equal scores, the one that was ahead in the `earlier` order stays ahead."""
        self._table, self._race, self._moment = table, race, moment
        entrants, seats = race.entrants, table.seats
        merits = [-seat.score for seat in seats]
        if race.phase == "over":
            merits = [entrant.result.rank if entrant.result else 0 for entrant in entrants]
        self.order = sorted(
            earlier if race.dealt and earlier else range(len(seats)), key=merits.__getitem__
        )
        """Seat numbers, best first."""
        firsts: dict[int, int] = {}
        self._places = [
            firsts.setdefault(merits[n], place) for place, n in enumerate(self.order, 1)
        ]
        self._names = [entrants[number].name for number in self.order]
        self._row_of = {entrants[number].id: row for row, number in enumerate(self.order)}
        self._spread = sorted(Counter(seat.score for seat in seats).items())
        self._racers: dict[int, Racer] = {}
        self._scores: dict[int, Score] = {}
        winners = (e for e in entrants if e.tally) if race.ended else ()
        self._named = [e.id for e in sorted(winners, key=lambda e: -e.tally)[:TALLIES]]

    def race(self, look: Look) -> Race:
        rows, excerpt = self._choose(look)
        race = race_with([self._racer(row) for row in rows], self._table, self._race, self._moment)
        return race.model_copy(update={"excerpt": excerpt})

    def scores(self, look: Look) -> Scores:
        rows, excerpt = self._choose(look)
        table = self._table
        idle_at = table.idle_at + self._moment.lost
        return Scores(
            race=table.code,
            players=[self._score(row) for row in rows],
            idle_at=idle_at if table.running else None,
            excerpt=excerpt,
            spread=self._spread,
        )

    def _choose(self, look: Look) -> tuple[list[int], Excerpt]:
        row_of = self._row_of
        also = (row_of[id] for id in (*look.picks, *self._named) if id in row_of)
        return choose_rows(self._names, look.window, row_of.get(look.player or ""), also)

    def _racer(self, row: int) -> Racer:
        if row not in self._racers:
            number = self.order[row]
            racer = racer_of(self._table, self._race, self._table.seats[number])
            self._racers[row] = racer.model_copy(
                update={"seat": number, "place": self._places[row]}
            )
        return self._racers[row]

    def _score(self, row: int) -> Score:
        if row not in self._scores:
            seat = self._table.seats[self.order[row]]
            entrant = self._race.entrants[seat.number]
            self._scores[row] = Score(
                id=entrant.id,
                seq=seat.seq,
                score=seat.score,
                status=self._table.status(seat),
                name=entrant.name,
                seat=seat.number,
                place=self._places[row],
                bot=entrant.bot or None,
                assisted=entrant.hinted or seat.peeked or None,
                offline=self._table.is_offline(seat) or None,
            )
        return self._scores[row]
