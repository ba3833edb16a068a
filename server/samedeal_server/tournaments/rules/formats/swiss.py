"""Pairs with like points. Ties go by Buchholz, then by Sonneborn–Berger."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from samedeal_server.tournaments.rules import matching
from samedeal_server.tournaments.rules.formats.format import (
    Format,
    Pairing,
    Scorecard,
    one_of,
    summed_points,
    winners,
)
from samedeal_server.tournaments.rules.state import Match, SeatResult, TournamentState

RESULTS = ((1, 0), (0, 1), (0.5, 0.5), (0, 0))


class Swiss(Format):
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
        best = winners(state, match, marks)
        return tuple(1 / len(best) if number in best else 0 for number in match.seats)

    def overrule(
        self, state: TournamentState, round: int, match: Match, points: Mapping[int, float]
    ) -> tuple[float, ...]:
        return one_of(RESULTS, match, points, "give the two players 1 and 0, 0.5 each, or 0 each")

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
