"""Who sees what. Every card that leaves the server during a race goes through this door."""

from collections.abc import Iterator, Set
from contextlib import contextmanager
from typing import Literal, TypeAlias

from samedeal_protocol.cards import CARDS, Card
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.races import Board
from samedeal_protocol.games.views import pile_json
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table

Sight: TypeAlias = Literal["own", "open", "fog"]

_JSON = {False: "false", True: "true"}


def is_delayed(table: Table, viewer: str, key: str | None) -> bool:
    """Whether a viewer is to follow the race behind its delay. `key` is the SHA-256 of theirs.

    Whoever has a seat needs the race as it is, so under a delay the key gives them nothing.
    """
    race = table.race
    casting = key is not None and key == race.caster
    return casting and race.caster_delay > 0 and table.seat_of(viewer) is None


def sight_of(table: Table, viewer: str, seat: Seat, *, caster: bool = False) -> Sight | None:
    """How a viewer may see a seat's board right now, if at all."""
    race = table.race
    if not table.dealt:
        return None
    if table.seat_of(viewer) is seat:
        return "own"
    if table.is_playing(viewer):
        return None
    if caster and (table.behind or not race.caster_delay):
        return "open"
    if race.secret_until is not None or race.settings.watch == "sealed":
        return None
    return race.settings.watch


def clear_cards(table: Table) -> Set[Card]:
    """The cards outside the fog: those that everyone who is still playing has seen."""
    playing = (seat.seen for seat in table.seats if table.status(seat) == "playing")
    return frozenset(CARDS).intersection(*playing)


def board_of(table: Table, seat: Seat, sight: Sight, clear: Set[Card] = frozenset()) -> Board:
    race, game, status = table.race, seat.game, table.status(seat)
    own = sight == "own"
    legal = seat.legal if own and status == "playing" else []
    view = game.position.view()
    return Board(
        race=race.code,
        player=race.entrants[seat.number].id,
        seq=seat.seq,
        score=seat.score,
        status=status,
        stuck=game.position.stuck,
        legal=legal,
        board=view.fogged(clear) if sight == "fog" else view,
        undo_peeks=bool(game.shown) and "undo" in legal,
        total=race.carried + seat.score if own and race.carried is not None else None,
    )


def own_board_json(table: Table, seat: Seat) -> str:
    """`board_of(table, seat, "own")` as the model would write it, for the path of a move."""
    game, status = seat.game, table.status(seat)
    position, legal = game.position, seat.legal if status == "playing" else []
    return (
        f'{{"type":"board","race":"{table.code}","player":"{table.players[seat.number]}",'
        f'"seq":{seat.seq},"score":{seat.score},"status":"{status}",'
        f'"stuck":{_JSON[position.stuck]},"legal":{pile_json(legal)},'
        f'"board":{position.view_json()},'
        f'"undo_peeks":{_JSON[bool(game.shown) and "undo" in legal]},'
        f'"total":{"null" if table.carried is None else table.carried + seat.score}}}'
    )


def require_public(race: RaceState, now: int) -> None:
    """Guards all that gives a deal away: its record, replay and analysis, and playing it again."""
    if race.phase == "cancelled":
        raise Refusal(ErrorCode.WRONG_PHASE, "this race was cancelled before it began")
    if race.phase != "over":
        raise Refusal(ErrorCode.WRONG_PHASE, "this race is not over yet")
    if not race.is_public(now):
        others = "that day's last game" if race.day else "the last game on it"
        raise Refusal(ErrorCode.NOT_ALLOWED, f"this deal stays closed until {others} has ended")


@contextmanager
def unfinished_as_secret() -> Iterator[None]:
    """For a request that has one refusal, `not_allowed`, for as long as the seed is secret."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != ErrorCode.WRONG_PHASE:
            raise
        raise Refusal(ErrorCode.NOT_ALLOWED, refusal.message) from None
