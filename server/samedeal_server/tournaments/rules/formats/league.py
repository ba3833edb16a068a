"""Each round is a challenge. The scores add up, less each player's worst rounds."""

from typing import Any

from samedeal_protocol.games import MODES
from samedeal_server.tournaments.rules.formats.format import Scorecard, ScoredFormat
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import milliseconds


class League(ScoredFormat):
    """A table is one member's attempt. It counts as soon as it has ended."""

    shows_movement = True

    def takes_entries(self, state: TournamentState) -> bool:
        return state.round_is_open or super().takes_entries(state)

    def scorecards(self, state: TournamentState) -> list[Scorecard]:
        untouched = MODES[state.mode].opening_score
        limit, rounds = milliseconds(state.settings.time_limit or 0), len(state.rounds)
        times, missed = [rounds * limit] * len(state.entries), [0] * len(state.entries)
        for round in state.rounds:
            marks = {m.seats[0]: m.marks[0] for m in round.matches if m.marks and m.marks[0].moved}
            for number in range(len(times)):
                if number in marks:
                    times[number] += marks[number].time - limit
                elif not round.open:
                    missed[number] += 1
        cards = []
        for scores, time, absences in zip(_scores(state), times, missed, strict=True):
            dropped = _dropped(state, scores)
            kept = (
                untouched if s is None else s for n, s in enumerate(scores, 1) if n not in dropped
            )
            cards.append(Scorecard(sum(kept), (time,), absences))
        return cards

    def details(self, state: TournamentState) -> list[dict[str, Any]]:
        waiting = set(to_play(state))
        return [
            {"scores": scores, "dropped": _dropped(state, scores), "to_play": n in waiting or None}
            for n, scores in enumerate(_scores(state))
        ]


def to_play(state: TournamentState) -> list[int]:
    """The members who have not begun the open round."""
    begun = {match.seats[0] for match in state.present}
    return [number for number in state.active if state.round_is_open and number not in begun]


def _scores(state: TournamentState) -> list[list[int | None]]:
    """For each entry, its score in each round so far."""
    scores: list[list[int | None]] = [[None] * len(state.rounds) for _ in state.entries]
    for index, round in enumerate(state.rounds):
        for match in round.matches:
            if match.points is not None:
                scores[match.seats[0]][index] = int(match.points[0])
    return scores


def _dropped(state: TournamentState, scores: list[int | None]) -> list[int]:
    """Rounds from 1. Those yet to come are the first to go, so points never fall for playing."""
    untouched, played = MODES[state.mode].opening_score, len(scores)
    counted = max(played - state.drop, 1) if state.ended else state.planned - state.drop

    def worth(number: int) -> tuple[int, bool, int]:
        score = scores[number - 1]
        return untouched if score is None else score, score is not None, -number

    return sorted(sorted(range(1, played + 1), key=worth)[: max(played - counted, 0)])
