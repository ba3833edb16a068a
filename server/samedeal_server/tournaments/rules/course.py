"""The course of a tournament: the start, results, pauses, rounds and the end."""

from collections.abc import Iterator, Mapping, Sequence

from samedeal_server.deals.rules import Deal
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.state import RaceState
from samedeal_server.tournaments.rules import rulings, sharing
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.formats.format import Pairing
from samedeal_server.tournaments.rules.state import Match, Round, SeatResult, TournamentState
from samedeal_server.values import Moment, milliseconds

NO_SHOWS = 2
"""Missed races in a row that withdraw a player."""
PATIENCE = 7 * 24 * 3600 * 1000
"""How long a tournament waits for its organiser, in the lobby or on hold, before it is closed."""
STOCK_AHEAD = 10 * 60 * 1000
"""How long before a distant round a tournament is woken, so that its deals are ordered."""
AT_ONCE = 0


def start_due(state: TournamentState, moment: Moment) -> bool:
    at = _start_time(state, moment)
    return at is not None and at <= moment.now


def begin(state: TournamentState, ratings: Mapping[str, float], moment: Moment) -> TournamentState:
    """Seed the field. With too few to start, the lobby waits for the organiser instead."""
    if len(state.entries) < FORMATS[state.format].starts_with:
        return state.but(starts_at=None, touched_at=moment.now)
    seeded = sorted(state.entries, key=lambda e: (e.id not in ratings, -ratings.get(e.id, 0)))
    return state.but(
        phase="running",
        entries=tuple(seeded),
        starts_at=moment.unix,
        next_round_at=moment.now,
    )


def record(state: TournamentState, results: Mapping[str, Sequence[SeatResult]]) -> TournamentState:
    """Take the results of these races. One that has been taken before changes nothing."""
    taken: dict[int, Match] = {}
    entries = list(state.entries)
    for index, match in enumerate(state.present):
        if not match.racing or (marks := results.get(match.race or "")) is None:
            continue
        points, stopped = match.points, is_stopped(state, match)
        if points is None and (state.phase != "cancelled" or state.taken_down):
            points = FORMATS[state.format].award(state, match, marks)
        taken[index] = match.but(marks=tuple(marks), points=points)
        for number, mark in zip(match.seats, marks, strict=True):
            entry = entries[number]
            missed = 0 if mark.came else entry.missed + (not stopped)
            if entry.active and missed != entry.missed:
                status = "absent" if missed >= NO_SHOWS else "active"
                entries[number] = entry.but(missed=missed, status=status)
    return state.with_matches(taken).but(entries=tuple(entries)) if taken else state


def advance(state: TournamentState, moment: Moment) -> TournamentState:
    """The tournament after every step that is due and needs no new race."""
    if state.ended or any(match.racing for match in state.present):
        return state
    if (lapse := _lapse_time(state, moment)) is not None and lapse <= moment.now:
        return closed(state.but(ended_early=bool(state.rounds)))
    if state.phase == "lobby" or tables_to_rerun(state):
        return state
    format = FORMATS[state.format]
    if state.ended_early or len(state.rounds) >= format.length(state):
        return closed(state)
    if state.next_round_at is None:
        raced = any(match.race for match in state.present) or any(r.challenge for r in state.rounds)
        next_round_at = moment.now + (milliseconds(state.pause) if raced else 0)
        state = state.but(next_round_at=next_round_at, touched_at=moment.now)
    if round_due(state, moment.now) and not format.can_go_on(state):
        return closed(state.but(ended_early=bool(state.rounds)))
    return state


def deadline(state: TournamentState, moment: Moment) -> int | None:
    """When there is next something to do, other than taking a result."""
    if has_chores(state) or tables_to_rerun(state):
        return AT_ONCE
    if state.ended or any(match.racing for match in state.present):
        return None
    if (lapse := _lapse_time(state, moment)) is not None:
        return lapse
    due = _start_time(state, moment) if state.phase == "lobby" else state.next_round_at
    return due - STOCK_AHEAD if due is not None and due - STOCK_AHEAD > moment.now else due


def has_chores(state: TournamentState) -> bool:
    """Whether one of its races is to be stopped, opened, or told of a ruling."""
    return bool(races_to_stop(state) or sharing.races_to_open(state) or rulings.to_post(state))


def round_due(state: TournamentState, now: int) -> bool:
    return not state.held and state.next_round_at is not None and state.next_round_at <= now


def tables_to_rerun(state: TournamentState) -> list[int]:
    """The tables of the present round that must race again."""
    if state.ended or state.ended_early:
        return []
    return [index for index, match in enumerate(state.present) if match.undecided]


def races_to_stop(state: TournamentState) -> list[str]:
    return [m.race for m in state.present if m.race and m.racing and is_stopped(state, m)]


def deals_wanted(state: TournamentState) -> int:
    """How many to have in reserve for the next round, and for tables that must race again."""
    if state.ended or state.ended_early:
        return 0
    format = FORMATS[state.format]
    more = len(state.rounds) < format.length(state)
    return (format.deals_needed(state) if more else 0) + format.spare_deals


def with_round(state: TournamentState, pairing: Pairing, codes: Iterator[str]) -> TournamentState:
    fewest = FORMATS[state.format].fewest
    matches = tuple(
        Match(seats=seats, race=next(codes))
        if len(seats) >= fewest
        else Match(seats=seats, points=(1,) * len(seats))
        for seats in pairing
    )
    return state.but(rounds=(*state.rounds, Round(matches=matches)), next_round_at=None)


def with_reruns(
    state: TournamentState, tables: Sequence[int], codes: Iterator[str]
) -> TournamentState:
    again = {}
    for table in tables:
        match = state.present[table]
        again[table] = match.but(race=next(codes), marks=None, drawn=(*match.drawn, match.race))
    return state.with_matches(again)


def race_at(state: TournamentState, match: Match, deal: Deal, caster: str, now: int) -> RaceState:
    """A table's race, counting down. `caster` is the SHA-256 of the caster key."""
    # One seat would make it solo play, with hints and a running total.
    seats = max(2, len(match.seats))
    race = RaceState(
        code=match.race or "",
        mode=state.mode,
        settings=state.settings.model_copy(update={"seats": seats}),
        deal=deal,
        entrants=tuple(state.entries[number].entrant for number in match.seats),
        host=None,
        touched_at=now,
        kind="tournament",
        tournament=state.code,
        caster=caster,
        caster_delay=milliseconds(state.caster_delay),
    )
    return begin_countdown(race, now)


def is_stopped(state: TournamentState, match: Match) -> bool:
    """Whether the organiser has overtaken this table's race."""
    return state.ended or state.ended_early or match.points is not None


def closed(state: TournamentState) -> TournamentState:
    phase = "over" if state.rounds else "cancelled"
    return state.but(phase=phase, next_round_at=None, held=False)


def _start_time(state: TournamentState, moment: Moment) -> int | None:
    if state.phase != "lobby" or state.held or state.starts_at is None:
        return None
    return state.starts_at - moment.lost


def _lapse_time(state: TournamentState, moment: Moment) -> int | None:
    if state.held or (state.phase == "lobby" and state.starts_at is None):
        return max(state.touched_at, (state.starts_at or 0) - moment.lost) + PATIENCE
    return None
