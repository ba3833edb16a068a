"""How each format runs. Those that pair rounds share one course."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from samedeal_server.tournaments.rules import arena, course, league
from samedeal_server.tournaments.rules.state import SeatResult, TournamentState
from samedeal_server.values import Moment


class Course(Protocol):
    """A module with these functions of `course`."""

    def begin(
        self, state: TournamentState, ratings: Mapping[str, float], moment: Moment
    ) -> TournamentState: ...

    def record(
        self, state: TournamentState, results: Mapping[str, Sequence[SeatResult]]
    ) -> TournamentState: ...

    def advance(self, state: TournamentState, moment: Moment) -> TournamentState: ...

    def deadline(self, state: TournamentState, moment: Moment) -> int | None: ...

    def deals_wanted(self, state: TournamentState) -> int: ...


COURSES: dict[str, Course] = {"league": league, "arena": arena}


def course_of(state: TournamentState) -> Course:
    return COURSES.get(state.format, course)
