"""What moderation does to a tournament. Each can be taken back."""

from samedeal_server.tournaments.rules.state import TakenDown, TournamentState

REMOVED = "Removed tournament"


def take_down(state: TournamentState) -> TournamentState:
    """It is shown as cancelled, with no name and no players."""
    if state.taken_down:
        return state
    was = TakenDown(name=state.name, phase=state.phase, held=state.held)
    return state.but(
        taken_down=was, name=REMOVED, phase="cancelled", next_round_at=None, held=False
    )


def put_back(state: TournamentState) -> TournamentState:
    if (was := state.taken_down) is None:
        return state
    return state.but(taken_down=None, name=was.name, phase=was.phase, held=was.held)


def ban(state: TournamentState, player: str) -> TournamentState:
    """An entry that they only hold for somebody else stays, and its owner can take it back."""
    number = state.number_owned_by(player)
    if number is None or (entry := state.entries[number]).before_ban:
        return state
    return state.with_entry(number, status="removed", before_ban=entry.status)


def unban(state: TournamentState, player: str) -> TournamentState:
    number = state.number_owned_by(player)
    if number is None or (status := state.entries[number].before_ban) is None:
        return state
    return state.with_entry(number, status=status, before_ban=None)
