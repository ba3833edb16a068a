"""A seeded bracket. A point is a round survived, and those who go out together share a rank."""

from collections.abc import Callable, Mapping, Sequence

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.tournaments.rules.formats.format import (
    PairedFormat,
    Pairing,
    Scorecard,
    one_of,
    summed_points,
    winners,
)
from samedeal_server.tournaments.rules.state import Match, SeatResult, TournamentState


class Knockout(PairedFormat):
    late_entry = False
    spare_deals = 1

    def length(self, state: TournamentState) -> int:
        return max(len(state.entries) - 1, 1).bit_length()

    def contenders(self, state: TournamentState) -> list[int]:
        out = self.eliminated(state)
        return [number for number in state.active if number not in out]

    def can_go_on(self, state: TournamentState) -> bool:
        """The last one left has gone as far as anyone, so walkovers overtake nobody."""
        return bool(self.contenders(state))

    def eliminated(self, state: TournamentState) -> set[int]:
        if not state.rounds:
            return set()
        alive = {number for match in state.present for number in _survivors(state, match)}
        return set(range(len(state.entries))) - alive

    def pairer(self, state: TournamentState) -> Callable[[], Pairing]:
        if state.rounds:
            places = [_survivors(state, match) for match in state.present]
        else:
            places = [[seed] for seed in bracket(self.length(state))]
        active = set(state.active)
        meetings = zip(places[::2], places[1::2], strict=True)
        return lambda: [tuple(n for n in upper + lower if n in active) for upper, lower in meetings]

    def award(
        self, state: TournamentState, match: Match, marks: Sequence[SeatResult]
    ) -> tuple[float, ...] | None:
        best = _survivors(state, match)
        if len(best) == 2:
            best = winners(state, match, marks)
            # A race that the organiser stopped must not put anyone out for want of a move.
            if len(best) == 2 or (not best and state.ended_early):
                return None
        return tuple(float(number in best) for number in match.seats)

    def overrule(
        self, state: TournamentState, round: int, match: Match, points: Mapping[int, float]
    ) -> tuple[float, ...]:
        if round < len(state.rounds):
            raise Refusal(ErrorCode.WRONG_PHASE, "the next round has been paired on this result")
        return one_of(((1, 0), (0, 1)), match, points, "give 1 to who goes on, and 0 to the other")

    def scorecards(self, state: TournamentState) -> list[Scorecard]:
        return list(map(Scorecard, summed_points(state)))


def bracket(rounds: int) -> list[int]:
    """Seeds from the top of the draw to the bottom, placed so that the best meet last."""
    seeds = [0]
    for _ in range(rounds):
        seeds = [placed for seed in seeds for placed in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


def _survivors(state: TournamentState, match: Match) -> list[int]:
    """Whoever leaves before their table is decided forfeits it, whatever their score."""
    if match.points is None:
        return [n for n in match.seats if state.entries[n].status not in ("withdrawn", "removed")]
    return [number for number, points in zip(match.seats, match.points, strict=True) if points]
