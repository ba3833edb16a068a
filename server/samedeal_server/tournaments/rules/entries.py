"""What entrants do. Each command is `(tournament, ...) -> tournament`, or a refusal."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.state import Entry, TournamentState

FORMER_KEPT = 8


def join(state: TournamentState, entry: Entry) -> TournamentState:
    number = state.number_of(entry.id)
    if number is not None and state.entries[number].active:
        return state
    _require_welcome(state, entry.id)
    require_unfinished(state)
    format = FORMATS[state.format]
    if number is not None:
        if number in format.eliminated(state):
            raise Refusal(ErrorCode.WRONG_PHASE, "the bracket has gone on without you")
        return state.with_entry(number, status="active", missed=0)
    _require_no_moved_entry(state, entry.id)
    if state.phase != "lobby" and not format.late_entry:
        raise Refusal(ErrorCode.WRONG_PHASE, f"a {state.format} cannot be entered after its start")
    if not format.takes_entries(state):
        late = "time is up" if state.duration else "the last round has already started"
        raise Refusal(ErrorCode.WRONG_PHASE, late)
    if len(state.entries) >= state.settings.seats:
        raise Refusal(ErrorCode.RACE_FULL, "every place in this tournament is taken")
    return state.but(entries=(*state.entries, entry))


def withdraw(state: TournamentState, player: str) -> TournamentState:
    """Before the start the entry goes. After it, its results stay in the standings."""
    number = state.number_of(player)
    if number is None or state.entries[number].status in ("withdrawn", "removed"):
        return state
    require_unfinished(state)
    if state.phase == "lobby":
        return state.but(entries=state.entries[:number] + state.entries[number + 1 :])
    return state.with_entry(number, status="withdrawn")


def relabel(state: TournamentState, player: Player) -> TournamentState:
    """An entry has the name of its owner, and is a bot's if its holder is one."""
    for number, entry in enumerate(state.entries):
        name = player.name if entry.owner == player.id else entry.name
        bot = entry.bot or (player.bot and entry.id == player.id)
        if (name, bot) != (entry.name, entry.bot):
            state = state.with_entry(number, name=name, bot=bot)
    return state


def claim(state: TournamentState, player: Player, key: str | None) -> TournamentState:
    """Move an entry, with its name and its results.

    `key` is the SHA-256 of the key. Its owner needs none to take an entry back.
    """
    require_unfinished(state)
    if key is None:
        number, fault = state.number_owned_by(player.id), "you have no entry to take back"
    else:
        number = next((n for n, entry in enumerate(state.entries) if entry.key == key), None)
        fault = "that link has been used or replaced; ask the organiser for another"
    if number is None:
        raise Refusal(ErrorCode.NOT_ALLOWED, fault)
    _require_welcome(state, player.id)
    if state.number_of(player.id) not in (None, number):
        raise Refusal(ErrorCode.NOT_ALLOWED, "you already have an entry in this tournament")
    entry = state.entries[number]
    if entry.owner != player.id != entry.id:
        _require_no_moved_entry(state, player.id)
    if key is None and entry.id == player.id:
        return state
    return state.with_entry(
        number,
        id=player.id,
        bot=entry.bot or player.bot,
        status="active" if entry.status == "absent" else entry.status,
        missed=0,
        key=None,
        maker=entry.owner,
        former=(*entry.former, entry.id)[-FORMER_KEPT:],
    )


def forget(state: TournamentState, player: str, name: str) -> TournamentState:
    """Put another name on every entry that a player has held, and withdraw them."""
    for number, entry in enumerate(state.entries):
        if player in (entry.id, *entry.former):
            state = state.with_entry(number, name=name)
    state = state.but(organisers=tuple(id for id in state.organisers if id != player))
    return state if state.ended else withdraw(state, player)


def require_unfinished(state: TournamentState) -> None:
    if state.ended:
        how = "is over" if state.phase == "over" else "was cancelled"
        raise Refusal(ErrorCode.WRONG_PHASE, f"this tournament {how}")


def _require_no_moved_entry(state: TournamentState, player: str) -> None:
    if state.number_owned_by(player) is not None:
        raise Refusal(
            ErrorCode.NOT_ALLOWED, "your entry was moved to another device; you can take it back"
        )


def _require_welcome(state: TournamentState, player: str) -> None:
    owned = state.number_owned_by(player)
    if player in state.barred or (owned is not None and state.entries[owned].status == "removed"):
        raise Refusal(ErrorCode.NOT_ALLOWED, "the organiser removed you from this tournament")
