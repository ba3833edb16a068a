"""The organiser's powers. Whoever calls one has passed `require_organiser`."""

from collections.abc import Mapping, Sequence

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.tournaments import Ruling
from samedeal_protocol.requests.tournaments import MAX_BOTS
from samedeal_server.races.rules.lobby import numbered
from samedeal_server.tournaments.rules.entries import join, require_unfinished, withdraw
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.state import Entry, TournamentState

MAX_ORGANISERS = 8
MAX_RULINGS = 100
BARRED_KEPT = 2000


def require_organiser(state: TournamentState, player: str) -> None:
    if player not in state.organisers:
        raise Refusal(ErrorCode.NOT_ALLOWED, "only the organiser can do that")


def recover(state: TournamentState, player: str, key: str) -> TournamentState:
    """`key` is the SHA-256 of the recovery key."""
    if key != state.recovery:
        raise Refusal(ErrorCode.NOT_ALLOWED, "that is not this tournament's recovery key")
    if player in state.organisers:
        return state
    return state.but(organisers=(*state.organisers, player)[-MAX_ORGANISERS:])


def replace_recovery(state: TournamentState, player: str, key: str) -> TournamentState:
    """Whoever else used the old key stops being an organiser. `key` is the new one's SHA-256."""
    return state.but(recovery=key, organisers=(player,))


def start(state: TournamentState, unix: int) -> TournamentState:
    """Make now the set time."""
    require_unfinished(state)
    # While the first round is dealt, everyone is still shown a lobby.
    if state.phase == "running" and not state.rounds:
        return state
    if state.phase != "lobby":
        raise Refusal(ErrorCode.WRONG_PHASE, "this tournament has already started")
    if len(state.entries) < FORMATS[state.format].starts_with:
        raise Refusal(ErrorCode.WRONG_PHASE, "a tournament needs at least two players")
    return state.but(starts_at=unix, held=False)


def hold(state: TournamentState, held: bool) -> TournamentState:
    require_unfinished(state)
    return state if state.held == held else state.but(held=held)


def end(state: TournamentState) -> TournamentState:
    require_unfinished(state)
    if not state.rounds:
        raise Refusal(ErrorCode.WRONG_PHASE, "no round has been played; cancel it instead")
    return state.but(ended_early=True)


def cancel(state: TournamentState) -> TournamentState:
    require_unfinished(state)
    return state.but(phase="cancelled", next_round_at=None, held=False)


def add_bots(state: TournamentState, bots: Sequence[Entry]) -> TournamentState:
    if sum(entry.strength is not None for entry in state.entries) + len(bots) > MAX_BOTS:
        raise Refusal(ErrorCode.NOT_ALLOWED, f"a tournament can have {MAX_BOTS} house bots at most")
    for bot in bots:
        taken = {entry.name for entry in state.entries}
        state = join(state, bot.but(name=numbered(bot.name, taken)))
    return state


def remove(state: TournamentState, player: str) -> TournamentState:
    require_unfinished(state)
    number = _require_entry(state, player)
    devices = dict.fromkeys((state.entries[number].owner, player))
    state = state.but(barred=(*state.barred, *devices)[-BARRED_KEPT:])
    if state.phase == "lobby":
        return withdraw(state, player)
    return state.with_entry(number, status="removed", key=None)


def issue_key(state: TournamentState, player: str, key: str) -> TournamentState:
    """`key` is the SHA-256 of the key that will move this player's entry."""
    require_unfinished(state)
    number = _require_entry(state, player)
    if state.entries[number].strength:
        raise Refusal(ErrorCode.NOT_ALLOWED, "a house bot's entry cannot be moved")
    return state.with_entry(number, key=key)


def set_result(
    state: TournamentState, ruling: Ruling, points: Mapping[str, float]
) -> TournamentState:
    """Also once the tournament is over, since the last round can be disputed too."""
    if state.phase == "cancelled":
        require_unfinished(state)
    if (match := state.match_at(ruling.round, ruling.table)) is None:
        raise Refusal(ErrorCode.NOT_FOUND, f"round {ruling.round} has no table {ruling.table}")
    if match.race is None:
        raise Refusal(ErrorCode.NOT_ALLOWED, "a bye has no result to set")
    if len(state.rulings) >= MAX_RULINGS:
        raise Refusal(ErrorCode.NOT_ALLOWED, f"at most {MAX_RULINGS} results can be set")
    seated = {state.entries[number].id: number for number in match.seats}
    if not points.keys() <= seated.keys():
        raise Refusal(ErrorCode.BAD_MESSAGE, "points: name only players of that table")
    by_entry = {seated[player]: earned for player, earned in points.items()}
    earlier = dict(zip(match.seats, match.notes, strict=False))
    ruled = match.but(
        points=FORMATS[state.format].overrule(state, ruling.round, match, by_entry),
        notes=tuple(ruling.note if n in by_entry else earlier.get(n) for n in match.seats),
    )
    index = ruling.table - 1 - state.rounds[ruling.round - 1].forgotten
    state = state.with_matches({index: ruled}, ruling.round - 1)
    return state.but(rulings=(*state.rulings, ruling))


def _require_entry(state: TournamentState, player: str) -> int:
    number = state.number_of(player)
    if number is None or state.entries[number].status == "removed":
        raise Refusal(ErrorCode.NOT_FOUND, "that player is not in this tournament")
    return number
