"""How long a tournament is kept."""

from typing import NamedTuple

from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import DAY

VOID_LIFE = DAY
"""How long the link of a tournament that never had a round still says that it was cancelled."""


class Lives(NamedTuple):
    """Milliseconds from a tournament's end."""

    played: int | None
    unplayed: int
    taken_down: int
    """Of an unplayed one, so that a moderator can still put it back."""


def life_of(state: TournamentState | None, lives: Lives) -> int | None:
    """None if it is kept for good, or if a result may yet come."""
    if state is None or not is_settled(state):
        return None
    if is_void(state):
        return VOID_LIFE
    if was_played(state):
        return lives.played
    return lives.taken_down if state.taken_down else lives.unplayed


def without_next(expired: str, state: TournamentState) -> TournamentState:
    """So that it can be run again, where it would have led to a dead link."""
    return state.but(next_expired=True) if state.next == expired else state


def is_settled(state: TournamentState) -> bool:
    return state.ended and not any(match.racing for match in state.present)


def is_void(state: TournamentState) -> bool:
    return state.phase == "cancelled" and not (state.rounds or state.taken_down)


def was_played(state: TournamentState) -> bool:
    """Whether anyone but a house bot has made a move in it, or been given points by a ruling."""
    # A race that was stopped by a cancellation has moves, but earns nothing in the standings.
    seats = (zip(match.seats, match.marks or (), strict=False) for match in state.present)
    moved = {number for table in seats for number, mark in table if mark.moved}
    played = moved | FORMATS[state.format].played(state)
    return any(not state.entries[number].strength for number in played)
