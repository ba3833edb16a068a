"""2 for a win and 1 for a draw, doubled while a player's last two races were wins."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from samedeal_server.tournaments.rules.formats.format import (
    PAIR_RESULTS,
    Format,
    Scorecard,
    one_of,
    shared_point,
)
from samedeal_server.tournaments.rules.state import Match, SeatResult, TournamentState

WON, DREW, LOST, IDLE = "wdln"
WORTH = {WON: 2, DREW: 1}
ON_FIRE = WON * 2
SHOWN = 10


class Arena(Format):
    """A table's stored points are a pair's 1, 0.5 or 0. What they earn depends on the streak."""

    tiebreaks = ("wins",)
    starts_with = 0

    def length(self, state: TournamentState) -> int:
        return 1

    def takes_entries(self, state: TournamentState) -> bool:
        return not state.time_is_up

    def played(self, state: TournamentState) -> set[int]:
        return {number for number, form in enumerate(forms(state)) if form.strip(IDLE)}

    def award(
        self, state: TournamentState, match: Match, marks: Sequence[SeatResult]
    ) -> tuple[float, ...]:
        return shared_point(state, match, marks)

    def overrule(
        self, state: TournamentState, round: int, match: Match, points: Mapping[int, float]
    ) -> tuple[float, ...]:
        if sum(points.values()) == WORTH[WON]:
            points = {number: earned / WORTH[WON] for number, earned in points.items()}
        return one_of(PAIR_RESULTS, match, points, "give the two 1 and 0, 0.5 each, or 0 each")

    def earned(self, state: TournamentState, round: int) -> list[tuple[float, ...] | None]:
        so_far, tables = [entry.past[-2:] for entry in state.entries], []
        for match in state.present:
            points = []
            for number, letter in letters(match):
                points.append(_worth(so_far[number], letter))
                so_far[number] = so_far[number][-1:] + letter
            tables.append(tuple(points) or None)
        return list(tables)

    def scorecards(self, state: TournamentState) -> list[Scorecard]:
        return [Scorecard(_total(form), (form.count(WON),)) for form in forms(state)]

    def details(self, state: TournamentState) -> list[dict[str, Any]]:
        return [
            {
                "races": len(form),
                "form": form[-SHOWN:],
                "streak": len(form) - len(form.rstrip(WON)),
            }
            for form in forms(state)
        ]


def letters(match: Match) -> Iterator[tuple[int, str]]:
    """Each entry of a decided table, with how it did."""
    for seat, points in enumerate(match.points or ()):
        lost = LOST if match.marks and match.marks[seat].moved else IDLE
        yield match.seats[seat], {1: WON, 0.5: DREW}.get(points, lost)


def forms(state: TournamentState) -> list[str]:
    """For each entry, a letter for each of its races."""
    found = [entry.past for entry in state.entries]
    for match in state.present:
        for number, letter in letters(match):
            found[number] += letter
    return found


def _worth(before: str, letter: str) -> int:
    return WORTH.get(letter, 0) * (2 if before.endswith(ON_FIRE) else 1)


def _total(form: str) -> int:
    return sum(_worth(form[max(n - 2, 0) : n], letter) for n, letter in enumerate(form))
