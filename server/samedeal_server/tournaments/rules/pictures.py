"""The messages about a tournament. They hold no key, and so are the same for everyone."""

from collections.abc import Mapping

from samedeal_protocol.events.tournaments import (
    TableSeat,
    Tournament,
    TournamentPhase,
    TournamentRound,
    TournamentSummary,
    TournamentTable,
)
from samedeal_protocol.games import MODES
from samedeal_server.races.rules.table import Table
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.standings import plain, standings_of
from samedeal_server.tournaments.rules.state import Match, TournamentState
from samedeal_server.values import Moment

REMOVED_NAMED = 16


def phase_of(state: TournamentState) -> TournamentPhase:
    """The start is announced with the first round's races, not while they are being dealt."""
    return "lobby" if state.phase == "running" and not state.rounds else state.phase


def tournament_of(state: TournamentState, moment: Moment) -> Tournament:
    format = FORMATS[state.format]
    due = None if state.next_round_at is None else state.next_round_at + moment.lost
    return Tournament(
        tournament=state.code,
        # An outage moves `next_round_at`, and so makes a new version.
        version=state.version + moment.outages,
        name=state.name,
        format=state.format,
        mode=state.mode,
        settings=state.settings,
        organisers=list(state.organisers),
        phase=phase_of(state),
        round=len(state.rounds),
        rounds=format.length(state),
        pause=state.pause,
        starts_at=state.starts_at,
        next_round_at=None if state.held else state.starts_at if state.phase == "lobby" else due,
        held=state.held,
        ended_early=state.ended_early,
        races=[match.race for match in state.present if match.race],
        tiebreaks=list(format.tiebreaks),
        standings=standings_of(state),
        rulings=list(state.rulings),
        byes=[state.entries[n].id for m in state.present if not m.race for n in m.seats] or None,
        removed=turned_away(state)[-REMOVED_NAMED:] or None,
    )


def turned_away(state: TournamentState) -> list[str]:
    """Those who were removed before the start, and so have no standing to tell them."""
    listed = (
        {id for entry in state.entries for id in (entry.id, entry.owner)} if state.barred else ()
    )
    return [id for id in state.barred if id not in listed]


def summary_of(state: TournamentState) -> TournamentSummary:
    return TournamentSummary(
        tournament=state.code,
        name=state.name,
        format=state.format,
        mode=state.mode,
        phase=phase_of(state),
        players=len(state.entries),
        round=len(state.rounds),
        rounds=FORMATS[state.format].length(state),
        starts_at=state.starts_at,
    )


def round_of(state: TournamentState, round: int, live: Mapping[str, Table]) -> TournamentRound:
    """`round` counts from 1. `live` has the races that are still being played."""
    notes = {ruling.table: ruling.note for ruling in state.rulings if ruling.round == round}
    tables = [
        TournamentTable(
            table=number,
            race=match.race,
            seats=_seats(state, match, live.get(match.race or "")),
            decided=match.points is not None,
            drawn=list(match.drawn),
            note=notes.get(number),
        )
        for number, match in enumerate(state.rounds[round - 1].matches, 1)
    ]
    return TournamentRound(tournament=state.code, round=round, tables=tables)


def _seats(state: TournamentState, match: Match, table: Table | None) -> list[TableSeat]:
    seats = []
    for index, number in enumerate(match.seats):
        score = MODES[state.mode].opening_score if match.race else None
        playing, moved = match.racing, False
        if match.marks:
            score, moved = match.marks[index].score, match.marks[index].moved
        elif table:
            seat = table.seats[index]
            score, playing = seat.score, table.status(seat) == "playing"
            moved = any(line.move != "finish" for line in seat.moves)
        points = None if match.points is None else plain(match.points[index])
        id = state.entries[number].id
        seats.append(TableSeat(id=id, score=score, points=points, playing=playing, moved=moved))
    return seats
