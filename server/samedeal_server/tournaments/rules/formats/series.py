"""Everyone in one race each round. The scores add up, and less total time breaks a tie."""

from collections.abc import Callable, Mapping, Sequence

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import MODES
from samedeal_server.tournaments.rules.formats.format import Format, Pairing, Scorecard
from samedeal_server.tournaments.rules.state import Match, SeatResult, TournamentState


class Series(Format):
    tiebreaks = ("time",)
    fewest = 1

    def deals_needed(self, state: TournamentState) -> int:
        return 1

    def pairer(self, state: TournamentState) -> Callable[[], Pairing]:
        return lambda: [tuple(state.active)]

    def award(
        self, state: TournamentState, match: Match, marks: Sequence[SeatResult]
    ) -> tuple[float, ...]:
        return tuple(mark.score for mark in marks)

    def overrule(
        self, state: TournamentState, round: int, match: Match, points: Mapping[int, float]
    ) -> tuple[float, ...]:
        if match.points is None:
            raise Refusal(ErrorCode.WRONG_PHASE, "a score can be set once the round is over")
        mode = MODES[state.mode]
        lowest, highest = mode.opening_score, mode.winning_score
        if not points or any(n != int(n) or not lowest <= n <= highest for n in points.values()):
            raise Refusal(
                ErrorCode.BAD_MESSAGE, f"points: a score is a whole number, {lowest} to {highest}"
            )
        return tuple(map(points.get, match.seats, match.points))

    def scorecards(self, state: TournamentState) -> list[Scorecard]:
        untouched = MODES[state.mode].opening_score
        gained, times = [0.0] * len(state.entries), [0] * len(state.entries)
        played = 0
        for match, points in state.decided():
            played += 1
            for number, score, mark in zip(match.seats, points, match.marks or (), strict=True):
                gained[number] += score - untouched
                times[number] += mark.time
        rows = zip(gained, times, strict=True)
        return [Scorecard(played * untouched + gain, (time,)) for gain, time in rows]
