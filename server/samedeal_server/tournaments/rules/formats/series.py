"""Everyone in one race each round. The scores add up. Ties go by rounds missed, then by time."""

from collections.abc import Callable

from samedeal_protocol.games import MODES
from samedeal_server.tournaments.rules.formats.format import (
    PairedFormat,
    Pairing,
    Scorecard,
    ScoredFormat,
)
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import milliseconds


class Series(ScoredFormat, PairedFormat):
    def pairer(self, state: TournamentState) -> Callable[[], Pairing]:
        return lambda: [tuple(state.active)]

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
