"""The caster's delay, and the tournament as it stood that long ago.

While there is a delay, its start and end are noted, and when each table was dealt and decided.
What happened before there was one has no time, or the time 0.
"""

from collections.abc import Callable, Iterator

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.tournaments.rules.state import Match, Round, TournamentState
from samedeal_server.values import Moment, milliseconds


def with_delay(state: TournamentState, seconds: float) -> TournamentState:
    if seconds and state.format == "league":
        raise Refusal(ErrorCode.NOT_ALLOWED, "a league shows a caster no boards, so has no delay")
    if not seconds:
        state = _with_each_match(state, lambda match: match.but(dealt_at=None, decided_at=None))
        return state.but(caster_delay=0, began_at=None, ended_at=None)
    return (state if state.caster_delay else _stamped(state, 0)).but(caster_delay=seconds)


def stamped(state: TournamentState, now: int) -> TournamentState:
    """With the time on whatever has just happened."""
    return _stamped(state, now) if state.caster_delay else state


def steps_by(state: TournamentState, then: Moment) -> int:
    """How much had happened. Two moments with the same count have the same `as_of`."""
    return sum(time <= then.now for time in _times(state))


def as_of(state: TournamentState, then: Moment) -> TournamentState:
    """Results, rounds and the end are taken back. Entries, and a moderator's removal, are not."""
    if state.taken_down or all(time <= then.now for time in _times(state)):
        return state
    unended = state.but(ended_early=False, rulings=(), next=None)
    if not state.rounds or then.now < (state.began_at or 0):
        starts_at = state.began_at + then.lost if state.began_at else state.starts_at
        return unended.but(phase="lobby", rounds=(), starts_at=starts_at, held=False)
    rounds = [round for round in state.rounds if state.duration or _dealt_at(round) <= then.now]
    later = state.rounds[len(rounds) :]
    next_round_at = _dealt_at(later[0]) if later else state.next_round_at
    present = _round_as_of(rounds[-1], then.now)
    if state.ended_early and state.duration and state.starts_at and present.open:
        # An early end has moved the arena's own `closes_at`.
        present = present.but(closes_at=state.starts_at - then.lost + milliseconds(state.duration))
    racing = any(match.points is None for match in present.matches)
    return unended.but(
        phase="running",
        rounds=(*rounds[:-1], present),
        next_round_at=None if racing else next_round_at,
        held=state.held and not later,
    )


def _round_as_of(round: Round, then: int) -> Round:
    matches = []
    for match in round.matches:
        dealt = sum(time <= then for time in match.dealt_at) if match.dealt_at else 1
        if dealt and (match.points is None or (match.decided_at or 0) > then):
            race, drawn = (*match.drawn, match.race)[dealt - 1], match.drawn[: dealt - 1]
            matches.append(Match(seats=match.seats, race=race, drawn=drawn))
        elif dealt:
            matches.append(match)
    return round.but(matches=tuple(matches), open=then < (round.closes_at or 0))


def _dealt_at(round: Round) -> int:
    return min((match.dealt_at[0] for match in round.matches if match.dealt_at), default=0)


def _times(state: TournamentState) -> Iterator[int]:
    yield state.began_at or 0
    yield state.ended_at or 0
    for round in state.rounds:
        yield 0 if round.open else round.closes_at or 0
        for match in round.matches:
            yield from match.dealt_at or ()
            yield match.decided_at or 0


def _stamped(state: TournamentState, now: int) -> TournamentState:
    state = _with_each_match(state, lambda match: _stamped_match(match, now))
    began_at = now if state.rounds and state.began_at is None else state.began_at
    ended_at = now if state.ended and state.ended_at is None else state.ended_at
    return state.but(began_at=began_at, ended_at=ended_at)


def _stamped_match(match: Match, now: int) -> Match:
    dealt_at = match.dealt_at or ()
    if missing := len(match.drawn) + 1 - len(dealt_at):
        match = match.but(dealt_at=dealt_at + (now,) * missing)
    if match.points is not None and match.decided_at is None:
        match = match.but(decided_at=now)
    return match


def _with_each_match(state: TournamentState, change: Callable[[Match], Match]) -> TournamentState:
    rounds = (round.but(matches=tuple(map(change, round.matches))) for round in state.rounds)
    return state.but(rounds=tuple(rounds))
