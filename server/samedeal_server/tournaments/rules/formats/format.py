"""What a format must say. All else about a tournament is the same for every one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeAlias

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.tournaments import Tiebreak
from samedeal_protocol.games import MODES
from samedeal_server.tournaments.rules.state import Match, SeatResult, TournamentState

Pairing: TypeAlias = list[tuple[int, ...]]
"""The entries at each table."""

PAIR_RESULTS = ((1, 0), (0, 1), (0.5, 0.5), (0, 0))


class Scorecard(NamedTuple):
    points: float
    tiebreaks: tuple[float, ...] = ()
    missed: int = 0
    """Rounds without a move, in a format where fewer of them win a tie before any tie-break."""


class Format(ABC):
    tiebreaks: ClassVar[tuple[Tiebreak, ...]] = ()
    late_entry: ClassVar[bool] = True
    starts_with: ClassVar[int] = 2
    """The fewest entries."""
    shows_movement: ClassVar[bool] = False
    fewest: ClassVar[int] = 2
    """The fewest players that race. A table with fewer is a bye."""
    scored: ClassVar[bool] = False
    """Whether a table's points are the game's own scores."""
    slow: ClassVar[bool] = False
    """Whether pairing can take long enough to need a process of its own."""
    spare_deals: ClassVar[int] = 0
    """How many to keep at hand for tables that must race again."""

    def length(self, state: TournamentState) -> int:
        """How many rounds there will be."""
        return state.planned

    def takes_entries(self, state: TournamentState) -> bool:
        """Whether there is anything left for a new entrant to play."""
        return len(state.rounds) < self.length(state)

    def contenders(self, state: TournamentState) -> list[int]:
        """The entries that would play the next round."""
        return state.active

    def can_go_on(self, state: TournamentState) -> bool:
        """Whether to play another round. A player left alone would gain points unopposed."""
        return len(self.contenders(state)) >= 2

    def eliminated(self, state: TournamentState) -> set[int]:
        return set()

    def played(self, state: TournamentState) -> set[int]:
        """The entries that have made a move, or that a ruling has given points."""
        ruled = {(ruling.round, ruling.table) for ruling in state.rulings}
        nothing = MODES[state.mode].opening_score if self.scored else 0
        played: set[int] = set()
        for number, round in enumerate(state.rounds, 1):
            for table, match in enumerate(round.matches, 1):
                marks = zip(match.seats, match.marks or (), strict=False)
                # Only a race in which both have moved is drawn and dealt again.
                played.update(match.seats if match.drawn else (n for n, m in marks if m.moved))
                if (number, table) in ruled:
                    earned = zip(match.seats, match.points or (), strict=False)
                    played.update(n for n, points in earned if points > nothing)
        return played

    def deals_needed(self, state: TournamentState) -> int:
        """At most how many races the next round has."""
        return len(self.contenders(state)) // 2

    def earned(self, state: TournamentState, round: int) -> list[tuple[float, ...] | None]:
        """For each table of a round, what it has added to its players' points."""
        return [match.points for match in state.rounds[round - 1].matches]

    def details(self, state: TournamentState) -> list[dict[str, Any]]:
        """For each entry, the fields of its `Standing` that only this format has."""
        return [{}] * len(state.entries)

    @abstractmethod
    def award(
        self, state: TournamentState, match: Match, marks: Sequence[SeatResult]
    ) -> tuple[float, ...] | None:
        """Each seat's points for a race, or None if the table must race again."""

    @abstractmethod
    def overrule(
        self, state: TournamentState, round: int, match: Match, points: Mapping[int, float]
    ) -> tuple[float, ...]:
        """Each seat's points from the organiser's, which are by entry, or a refusal."""

    @abstractmethod
    def scorecards(self, state: TournamentState) -> list[Scorecard]:
        """One for each entry."""


class PairedFormat(Format):
    """Its players all race at once, round by round."""

    @abstractmethod
    def pairer(self, state: TournamentState) -> Callable[[], Pairing]:
        """The work of pairing the next round. If the format is `slow`, it can be pickled."""


class ScoredFormat(Format):
    """Everyone plays one deal in each round, and the game's own scores add up."""

    tiebreaks = ("time",)
    fewest = 1
    scored = True

    def deals_needed(self, state: TournamentState) -> int:
        return 1

    def award(
        self, state: TournamentState, match: Match, marks: Sequence[SeatResult]
    ) -> tuple[float, ...]:
        return tuple(mark.score for mark in marks)

    def overrule(
        self, state: TournamentState, round: int, match: Match, points: Mapping[int, float]
    ) -> tuple[float, ...]:
        if match.points is None:
            raise Refusal(ErrorCode.WRONG_PHASE, "a score can be set once its race is over")
        mode = MODES[state.mode]
        lowest, highest = mode.opening_score, mode.winning_score
        if not points or any(n != int(n) or not lowest <= n <= highest for n in points.values()):
            raise Refusal(
                ErrorCode.BAD_MESSAGE, f"points: a score is a whole number, {lowest} to {highest}"
            )
        return tuple(map(points.get, match.seats, match.points))


def shared_point(
    state: TournamentState, match: Match, marks: Sequence[SeatResult]
) -> tuple[float, ...]:
    best = winners(state, match, marks)
    return tuple(1 / len(best) if number in best else 0 for number in match.seats)


def summed_points(state: TournamentState) -> list[float]:
    totals = [0.0] * len(state.entries)
    for match, points in state.decided():
        for number, earned in zip(match.seats, points, strict=True):
            totals[number] += earned
    return totals


def winners(state: TournamentState, match: Match, marks: Sequence[SeatResult]) -> list[int]:
    """The best of those who moved. A player who has been removed forfeits."""
    ranks = {
        number: mark.rank
        for number, mark in zip(match.seats, marks, strict=True)
        if mark.moved and state.entries[number].status != "removed"
    }
    return [number for number, rank in ranks.items() if rank == min(ranks.values())]


def one_of(
    results: Sequence[tuple[float, float]], match: Match, points: Mapping[int, float], rule: str
) -> tuple[float, ...]:
    """A pair's points in the order of their seats, if they are one of these results."""
    given = tuple(points[number] for number in match.seats if number in points)
    if given not in results:
        raise Refusal(ErrorCode.BAD_MESSAGE, f"points: {rule}")
    return given
