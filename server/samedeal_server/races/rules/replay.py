"""A race over time: score curves while it runs, and every board once it is public."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.watching import Curve, Frame, Frames, Progress
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.sight import require_public
from samedeal_server.races.rules.table import Table

CURVES = 20
FRAMES_A_PAGE = 400


def progress_of(table: Table, viewer: str, now: int) -> Progress:
    race, own = table.race, table.seat_of(viewer)
    leaders = sorted(table.seats, key=lambda seat: -seat.score)[:CURVES]
    shown = [seat for seat in table.seats if seat in leaders or seat is own]
    elapsed = (race.ended_at or now) - race.starts_at if race.starts_at else 0
    return Progress(
        race=race.code,
        duration=max(elapsed, table.last_move),
        players=[Curve(id=race.entrants[seat.number].id, points=_points(seat)) for seat in shown],
    )


def frames_of(table: Table, player: str, offset: int, now: int) -> Frames:
    require_public(table.race, now)
    if (seat := table.seat_of(player)) is None:
        raise Refusal(ErrorCode.NOT_FOUND, "that player had no seat in this race")
    frames, game = [], seat.opening
    for seq, line in enumerate([None, *seat.moves][: offset + FRAMES_A_PAGE]):
        game = game.play(line.move) if line else game
        if seq >= offset:
            frames.append(
                Frame(
                    seq=seq,
                    time=line.time if line else 0,
                    move=line.move if line else None,
                    score=game.position.score,
                    status=table.status(seat) if seq == seat.seq else game.status,
                    board=game.position.view(),
                )
            )
    return Frames(race=table.race.code, player=player, total=seat.seq + 1, frames=frames)


def _points(seat: Seat) -> list[tuple[int, int]]:
    points = [(0, seat.opening.position.score)]
    for line in seat.moves:
        if line.score != points[-1][1]:
            points.append((line.time, line.score))
    return points
