"""Entries that wait for the organiser's word."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.settings import MAX_SEATS
from samedeal_server.tournaments.rules import entries
from samedeal_server.tournaments.rules.organising import BARRED_KEPT
from samedeal_server.tournaments.rules.state import Entry, TournamentState


def enter(state: TournamentState, entry: Entry) -> TournamentState:
    """Join, or apply to. Whoever could not join cannot apply either."""
    joined = entries.join(state, entry)
    known = entry.id in state.organisers or state.number_of(entry.id) is not None
    if known or not state.approval:
        return without(joined, entry.id)
    if entry.id in state.applicants:
        return state
    if len(state.applicants) >= MAX_SEATS:
        raise Refusal(ErrorCode.RACE_FULL, "too many are waiting for the organiser's approval")
    return state.but(applicants=(*state.applicants, entry.id))


def admit(state: TournamentState, entry: Entry) -> TournamentState:
    if state.number_of(entry.id) is not None:
        return without(state, entry.id)
    _require_applicant(state, entry.id)
    return without(entries.join(state, entry), entry.id)


def decline(state: TournamentState, player: str) -> TournamentState:
    """They cannot apply again."""
    if player in state.barred:
        return state
    _require_applicant(state, player)
    return without(state, player).but(barred=(*state.barred, player)[-BARRED_KEPT:])


def require(state: TournamentState, required: bool) -> TournamentState:
    """Those who are waiting go on waiting, until they are admitted or ask again."""
    entries.require_unfinished(state)
    return state if state.approval == required else state.but(approval=required)


def without(state: TournamentState, player: str) -> TournamentState:
    if player not in state.applicants:
        return state
    return state.but(applicants=tuple(id for id in state.applicants if id != player))


def _require_applicant(state: TournamentState, player: str) -> None:
    if player not in state.applicants:
        raise Refusal(ErrorCode.NOT_FOUND, "that player is not waiting to be let in")
