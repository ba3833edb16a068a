"""What has started or ended, and what is said of it.

All of it is cut from the pictures that a spectator is sent.
"""

from typing import Any, NamedTuple, TypeAlias

from samedeal_server.races.rules.pictures import race_with, racer_of
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.tournaments.rules.course import tables_to_rerun
from samedeal_server.tournaments.rules.pictures import summary_of
from samedeal_server.tournaments.rules.standings import standings_of
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.tournaments.rules.takedowns import put_back
from samedeal_server.values import Moment
from samedeal_server.webhook_settings import EventType

Data: TypeAlias = dict[str, Any]

ROWS = 16
"""The players that one message lists, so that a field of 500 makes it no larger."""


class Milestone(NamedTuple):
    event: EventType
    round: int


def milestones(was: TournamentState, state: TournamentState) -> list[Milestone]:
    """Those passed between two states. Nothing is said of one that a moderator has removed."""
    was = put_back(was)
    if state.taken_down or was.ended:
        return []
    passed = []
    if state.rounds and not was.rounds:
        passed.append(Milestone("tournament.started", 1))
    if state.format != "arena" and state.phase != "cancelled":
        for round in range(_rounds_ended(was) + 1, len(state.rounds) + 1):
            if round > len(was.rounds):
                passed.append(Milestone("round.started", round))
            if round <= _rounds_ended(state):
                passed.append(Milestone("round.ended", round))
    if state.ended and (was.rounds or state.rounds):
        passed.append(Milestone("tournament.ended", len(state.rounds)))
    return passed


def _rounds_ended(state: TournamentState) -> int:
    racing = any(match.racing for match in state.present)
    return len(state.rounds) - bool(racing or state.round_is_open or tables_to_rerun(state))


def tournament_data(state: TournamentState, milestone: Milestone, moment: Moment) -> Data:
    event, round = milestone
    if event != "tournament.ended":
        # One commit may pass several milestones.
        state = state.but(rounds=state.rounds[:round], phase="running")
    data = summary_of(state).model_dump(mode="json")
    if event.endswith(".ended"):
        data["standings"] = [row.model_dump(mode="json") for row in standings_of(state)[:ROWS]]
    elif closes_at := state.rounds[-1].closes_at:
        data["closes_at"] = closes_at + moment.lost
    if event == "tournament.ended":
        data["ended_early"] = state.ended_early
    return data


def race_data(race: RaceState, played: Table | None, moment: Moment) -> Data:
    """At its end, with the moves that were `played`; or else as it started."""
    table = played or Table(race := race.but(phase="running"))
    seats = table.seats
    if played:
        ranks = [entrant.result.rank if entrant.result else 0 for entrant in race.entrants]
        seats = sorted(seats, key=lambda seat: ranks[seat.number])
    picture = race_with([racer_of(table, race, seat) for seat in seats[:ROWS]], table, race, moment)
    return picture.model_dump(mode="json", exclude={"type", "version"}) | {"entrants": len(seats)}
