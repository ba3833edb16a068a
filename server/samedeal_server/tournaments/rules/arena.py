"""The course of an arena, which has no rounds: tables come and go until its time is up.

They are kept in one list, oldest first. Old ones are let go, and leave a letter with each entry.
"""

from collections.abc import Iterator, Mapping, Sequence

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.tournaments.rules import arena_pairing, course
from samedeal_server.tournaments.rules.entries import require_unfinished
from samedeal_server.tournaments.rules.formats.arena import letters
from samedeal_server.tournaments.rules.formats.format import Pairing
from samedeal_server.tournaments.rules.state import Match, Round, SeatResult, TournamentState
from samedeal_server.values import Moment, milliseconds

TABLES_KEPT = 100
DISPUTABLE = 120_000
"""Milliseconds for which a finished table is kept, however many there are."""


def begin(state: TournamentState, ratings: Mapping[str, float], moment: Moment) -> TournamentState:
    round = Round(matches=(), closes_at=moment.now + milliseconds(state.duration or 0), open=True)
    return course.begin(state, ratings, moment).but(rounds=(round,), next_round_at=None)


def record(state: TournamentState, results: Mapping[str, Sequence[SeatResult]]) -> TournamentState:
    """Whoever made no move is paused, unless the organiser stopped their race."""
    idle = [
        number
        for match in state.present
        if match.racing and not course.is_stopped(state, match)
        for number, mark in zip(match.seats, results.get(match.race or "", ()), strict=False)
        if not mark.moved and state.entries[number].active
    ]
    state = course.record(state, results)
    for number in idle:
        state = state.with_entry(number, status="paused", missed=0)
    return state


def advance(state: TournamentState, moment: Moment) -> TournamentState:
    if state.phase != "running":
        return course.advance(state, moment)
    now = moment.now
    tables = enumerate(state.present)
    if ended := {n: m.but(ended_at=now) for n, m in tables if m.marks and m.ended_at is None}:
        state = _forget_old_tables(state.with_matches(ended), now)
    round = state.rounds[-1]
    if round.open and (state.ended_early or now >= (round.closes_at or 0)):
        state = state.with_round(round.but(open=False, closes_at=min(round.closes_at or now, now)))
    if state.round_is_open or any(match.racing for match in state.present):
        return state
    return course.closed(state if state.present else state.but(rounds=()))


def deadline(state: TournamentState, moment: Moment) -> int | None:
    if state.phase != "running" or course.has_chores(state):
        return course.deadline(state, moment)
    if not state.round_is_open:
        return None
    pairing = None if state.held else arena_pairing.next_pairing(state)
    return min(at for at in (pairing, state.rounds[-1].closes_at) if at is not None)


def deals_wanted(state: TournamentState) -> int:
    """For everyone at the start, and then for those who come free at about the same time."""
    if state.ended or state.time_is_up:
        return 0
    return max(len(state.active) // (16 if state.present else 2), 2)


def pairs_due(state: TournamentState, now: int) -> Pairing:
    pairing = state.phase == "running" and state.round_is_open and not state.held
    return arena_pairing.pairs(state, now) if pairing else []


def with_tables(state: TournamentState, pairing: Pairing, codes: Iterator[str]) -> TournamentState:
    new = (Match(seats=seats, race=next(codes)) for seats in pairing)
    return state.with_round(state.rounds[-1].but(matches=(*state.present, *new)))


def pause(state: TournamentState, player: str) -> TournamentState:
    """A race in play goes on."""
    require_unfinished(state)
    if state.format != "arena":
        raise Refusal(ErrorCode.NOT_ALLOWED, "only an arena can be paused; withdraw instead")
    if (number := state.number_of(player)) is None:
        raise Refusal(ErrorCode.NOT_ALLOWED, "you have no entry in this arena")
    return state.with_entry(number, status="paused") if state.entries[number].active else state


def _forget_old_tables(state: TournamentState, now: int) -> TournamentState:
    round, entries, gone = state.rounds[-1], list(state.entries), 0
    kept_for = DISPUTABLE + milliseconds(state.pause + state.caster_delay)
    for match in round.matches[: max(len(round.matches) - TABLES_KEPT, 0)]:
        if match.ended_at is None or now - match.ended_at < kept_for:
            break
        gone += 1
        for number, letter in letters(match):
            entries[number] = entries[number].but(past=entries[number].past + letter)
    kept = round.but(matches=round.matches[gone:], forgotten=round.forgotten + gone)
    return state.with_round(kept).but(entries=tuple(entries)) if gone else state
