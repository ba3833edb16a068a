"""A race as a forecast may know it, and the forecast as its readers get it."""

import heapq
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache, partial
from math import inf
from operator import attrgetter
from typing import NamedTuple

from samedeal_protocol.cards import Card
from samedeal_protocol.events.watching import Outlook, Outlooks
from samedeal_protocol.games import MODES, Seen, seen_of
from samedeal_server.races.rules.ranking import Showing
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import clear_cards
from samedeal_server.races.rules.table import Table
from samedeal_server.solver.forecast import Chance, Gains, Runner

ROWS = 16
"""The most players in a forecast, and the most boards that the engine is asked about for one."""
LEADERS = 10
"""Of those boards. The others are spread through the rest of the field."""
MOMENTS = 40
"""Of a replay."""
MOVES_TO_WIN = {"aces-up": 75, "vegas": 130}
USUAL_PACE, PACE_WEIGHT = 1500, 4
"""A player's pace starts as that of so many moves, of so many milliseconds each."""


class Situation(NamedTuple):
    """All that a forecast depends on, by seat."""

    time: int
    runners: list[Runner]
    boards: list[Seen | None]
    """None for one who can score no more. In a large field, most have a like player's board."""

    def gains(self, known: Mapping[Seen, Gains]) -> list[Gains]:
        return [(0,) if board is None else known[board] for board in self.boards]


def situation_of(table: Table, time: int, *, fogged: bool) -> Situation:
    """`time` is in milliseconds from the start."""
    clear = clear_cards(table) if fogged else None
    playing = [seat for seat in table.seats if table.status(seat) == "playing"]
    examined = {seat: _board(seat, clear) for seat in _to_examine(playing)}
    boards: list[Seen | None] = [None] * len(table.seats)
    likest = cache(partial(_likest, {seat: (len(seat.seen), seat.score) for seat in examined}))
    for seat in playing:
        like = seat if seat in examined else likest(len(seat.seen), seat.score)
        boards[seat.number] = examined[like]
    lead = max(seat.score for seat in table.seats)
    return Situation(time, [_runner(table, seat, time, lead) for seat in table.seats], boards)


def through(table: Table, moments: int = MOMENTS, *, fogged: bool = False) -> Iterator[Situation]:
    """A finished race at even intervals, from its deal."""
    earlier = Table(table.race.but(phase="running"))
    for time in sorted({table.last_move * step // moments for step in range(moments)}):
        for seat, behind in zip(table.seats, earlier.seats, strict=True):
            made = bisect_right(seat.journal, time, key=attrgetter("time"))
            for line in seat.journal[len(behind.journal) : made]:
                earlier.add(line)
        yield situation_of(earlier, time, fogged=fogged)


def as_it_ended(table: Table) -> list[Chance]:
    won = [bool(entrant.result and entrant.result.rank == 1) for entrant in table.race.entrants]
    return [Chance(seat.score, won[seat.number] / sum(won)) for seat in table.seats]


def outlooks_of(time: int, ids: Sequence[str], chances: Sequence[Chance]) -> Outlooks:
    best = heapq.nlargest(ROWS, range(len(ids)), key=lambda n: (chances[n].first, chances[n].score))
    rows = [
        Outlook(id=ids[n], score=round(chances[n].score, 1), first=round(chances[n].first, 3))
        for n in sorted(best)
    ]
    return Outlooks(time=time, players=rows)


def _board(seat: Seat, clear: Set[Card] | None) -> Seen | None:
    position = seat.game.position
    # A fogged board says that it is stuck too.
    if position.stuck:
        return None
    return seen_of(position) if clear is None else seen_of(position).fogged(clear)


def _to_examine(playing: list[Seat]) -> list[Seat]:
    if len(playing) <= ROWS:
        return playing
    ranked = sorted(playing, key=lambda seat: -seat.score)
    rest, places = sorted(ranked[LEADERS:], key=lambda seat: len(seat.seen)), ROWS - LEADERS
    return ranked[:LEADERS] + [rest[len(rest) * (2 * n + 1) // (2 * places)] for n in range(places)]


def _likest(progress: Mapping[Seat, tuple[int, int]], seen: int, score: int) -> Seat:
    """By the number of cards seen, and the score."""
    return min(progress, key=lambda s: abs(progress[s][0] - seen) + abs(progress[s][1] - score))


def _runner(table: Table, seat: Seat, time: int, lead: int) -> Runner:
    mode, limit = MODES[table.race.mode], table.race.settings.time_limit
    moves_a_point = MOVES_TO_WIN[mode.game] / (mode.winning_score - mode.opening_score)
    pace = moves_a_point * (time + PACE_WEIGHT * USUAL_PACE) / (seat.seq + PACE_WEIGHT)
    room = mode.winning_score - seat.score
    if limit is not None:
        room = min(room, int(max(0, limit * 1000 - time) / pace))
    # Only one who is in the lead can come first without scoring again.
    showing = Showing.of(seat) if seat.score == lead else None
    reached = showing.time if showing and showing.moved else inf
    return Runner(seat.score, seat.score - mode.opening_score, reached, pace, room)
