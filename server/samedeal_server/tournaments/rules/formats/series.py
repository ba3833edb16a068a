"""Everyone in one race each round. The scores add up. Ties go by rounds missed, then by time."""

from collections.abc import Callable, Mapping, Sequence

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import MODES
from samedeal_server.tournaments.rules.formats.format import Format, Pairing, Scorecard
from samedeal_server.tournaments.rules.state import Match, SeatResult, TournamentState
from samedeal_server.values import milliseconds


class Series(Format):
    tiebreaks = ("time",)
    fewest = 1
    scored = True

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
        """A round without a move counts as an untouched deal that took the whole time limit."""
        untouched, size = MODES[state.mode].opening_score, len(state.entries)
        limit = milliseconds(state.settings.time_limit or 0)
        gained, times, raced, rounds = [0.0] * size, [0] * size, [0] * size, 0
        for match, points in state.decided():
            rounds += 1
            for number, score, mark in zip(match.seats, points, match.marks or (), strict=True):
                gained[number] += score - untouched
                times[number] += mark.time
                raced[number] += mark.moved
        return [
            Scorecard(rounds * untouched + gain, (time + (rounds - ran) * limit,), rounds - ran)
            for gain, time, ran in zip(gained, times, raced, strict=True)
        ]
