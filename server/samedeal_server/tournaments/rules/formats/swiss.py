"""Pairs with like points. Ties go by Buchholz, then by Sonneborn–Berger."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from samedeal_server.tournaments.rules import matching
from samedeal_server.tournaments.rules.formats.format import (
    PAIR_RESULTS,
    PairedFormat,
    Pairing,
    Scorecard,
    one_of,
    shared_point,
    summed_points,
)
from samedeal_server.tournaments.rules.state import Match, SeatResult, TournamentState


class Swiss(PairedFormat):
    tiebreaks = ("buchholz", "sonneborn_berger")
    slow = True

    def pairer(self, state: TournamentState) -> Callable[[], Pairing]:
        cards = self.scorecards(state)
        field = {number: round(2 * cards[number].points) for number in state.active}
        lowest_first = sorted(field, key=lambda number: (cards[number], -number))
        played = [match.seats for match, _ in state.decided()]
        return partial(
            matching.pair, field, played, state.planned - len(state.rounds), lowest_first
        )

    def award(
        self, state: TournamentState, match: Match, marks: Sequence[SeatResult]
    ) -> tuple[float, ...]:
        return shared_point(state, match, marks)

    def overrule(
        self, state: TournamentState, round: int, match: Match, points: Mapping[int, float]
    ) -> tuple[float, ...]:
        return one_of(
            PAIR_RESULTS, match, points, "give the two players 1 and 0, 0.5 each, or 0 each"
        )

    def scorecards(self, state: TournamentState) -> list[Scorecard]:
        """Buchholz sums the opponents' points. Sonneborn–Berger weighs each by the result."""
        points = summed_points(state)
        buchholz, berger = [0.0] * len(points), [0.0] * len(points)
        for match, earned in state.decided():
            if len(match.seats) == 2:
                one, other = match.seats
                buchholz[one] += points[other]
                buchholz[other] += points[one]
                berger[one] += earned[0] * points[other]
                berger[other] += earned[1] * points[one]
        return list(map(Scorecard, points, zip(buchholz, berger, strict=True)))
