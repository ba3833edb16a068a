"""A trial: a solo game that starts in the middle of a finished one, and counts for nothing."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import Game
from samedeal_protocol.settings import Choices
from samedeal_server.races.rules.phases import begin_countdown
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.solver.review import standing

MOST_GIVEN = 1000


def seat_after(played: Seat, seq: int) -> Seat:
    """A new seat with the first moves of this one, less those that were taken back by then."""
    if seq > played.seq:
        raise Refusal(ErrorCode.BAD_MESSAGE, f"seq: that game has only {played.seq} moves")
    moves = standing([line.move for line in played.moves[:seq]])
    if len(moves) > MOST_GIVEN:
        raise Refusal(ErrorCode.NOT_ALLOWED, f"only the first {MOST_GIVEN:,} moves can be tried")
    seat = Seat(0, Game(played.opening.position, "free"))
    for _, move in moves:
        seat.add(*seat.attempt(move))
    if seat.status == "won":
        raise Refusal(ErrorCode.NOT_ALLOWED, "that game was won by then")
    return seat


def trial_of(first: RaceState, seat: Seat, player: Player, code: str, now: int) -> RaceState:
    choices = Choices(deal=first.settings.deal, undo="free", countdown=0)
    lobby = RaceState(
        code=code,
        mode=first.mode,
        settings=choices.settings(first.mode, 1),
        deal=first.deal.but(source="replay"),
        entrants=(Entrant.of(player, ready=True),),
        host=player.id,
        touched_at=now,
        given=seat.seq,
    )
    return begin_countdown(lobby, now)
