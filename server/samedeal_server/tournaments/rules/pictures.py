"""The messages about a tournament. They hold no key, and so are the same for everyone."""

from collections.abc import Mapping, Sequence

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
from samedeal_server.tournaments.rules.formats.league import to_play
from samedeal_server.tournaments.rules.standings import plain, standings_of
from samedeal_server.tournaments.rules.state import Match, TournamentState
from samedeal_server.values import Moment

REMOVED_NAMED, CHAMPIONS_NAMED = 16, 4


def phase_of(state: TournamentState) -> TournamentPhase:
    """The start is announced with the first round's races, not while they are being dealt."""
    return "lobby" if state.phase == "running" and not state.rounds else state.phase


def tournament_of(state: TournamentState, moment: Moment) -> Tournament:
    format = FORMATS[state.format]
    due = None if state.next_round_at is None else state.next_round_at + moment.lost
    round, league = state.rounds[-1] if state.rounds else None, state.format == "league"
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
        races=[m.race for m in state.present if m.race and (m.racing or not state.duration)],
        tiebreaks=list(format.tiebreaks),
        standings=standings_of(state),
        rulings=[] if state.taken_down else list(state.rulings),
        taken_down=bool(state.taken_down) or None,
        byes=[state.entries[n].id for m in state.present if not m.race for n in m.seats] or None,
        removed=turned_away(state)[-REMOVED_NAMED:] or None,
        challenge=round.challenge if round else None,
        closes_at=round.closes_at + moment.lost if round and round.closes_at else None,
        open=round.open if round and round.closes_at else None,
        round_length=state.round_length,
        drop=state.drop if league else None,
        repeat=state.repeat if league else None,
        to_play=len(to_play(state)) if league else None,
        duration=state.duration,
        season=state.season if state.earlier else None,
        previous=state.earlier[-1] if state.earlier else None,
        next=None if state.next_expired else state.next,
        approval=state.approval or None,
        applicants=list(state.applicants) or None,
        waiting=len(state.applicants) or None,
        caster_delay=state.caster_delay or None,
    )


def turned_away(state: TournamentState) -> list[str]:
    """Those who were removed before the start, and so have no standing to tell them."""
    listed = (
        {id for entry in state.entries for id in (entry.id, entry.owner)} if state.barred else ()
    )
    return [id for id in state.barred if id not in listed]


def summary_of(state: TournamentState) -> TournamentSummary:
    standings = standings_of(state) if state.phase == "over" else []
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
        duration=state.duration,
        season=state.season if state.earlier else None,
        champions=[row.player for row in standings if row.rank == 1][:CHAMPIONS_NAMED] or None,
    )


def round_of(
    state: TournamentState, round: int, live: Mapping[str, Table], *, recent: bool = False
) -> TournamentRound:
    """`round` counts from 1. `live` has the races that are still being played.

    An arena's tables come newest first, and with `recent` only those that are somebody's last.
    """
    notes = {ruling.table: ruling.note for ruling in state.rulings if ruling.round == round}
    stored, earned = state.rounds[round - 1], FORMATS[state.format].earned(state, round)
    shown: Sequence[int] = range(len(stored.matches))
    if state.duration:
        last = {number: n for n, match in enumerate(stored.matches) for number in match.seats}
        shown = sorted(set(last.values()) if recent else shown, reverse=True)
    tables = []
    for index in () if state.taken_down else shown:
        match, number = stored.matches[index], stored.forgotten + index + 1
        tables.append(
            TournamentTable(
                table=number,
                race=match.race,
                seats=_seats(state, match, earned[index], live.get(match.race or "")),
                decided=match.points is not None,
                drawn=list(match.drawn),
                note=notes.get(number),
            )
        )
    return TournamentRound(
        tournament=state.code, round=round, tables=tables, challenge=stored.challenge
    )


def _seats(
    state: TournamentState, match: Match, earned: Sequence[float] | None, table: Table | None
) -> list[TableSeat]:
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
        points = None if earned is None else plain(earned[index])
        id = state.entries[number].id
        seats.append(TableSeat(id=id, score=score, points=points, playing=playing, moved=moved))
    return seats
