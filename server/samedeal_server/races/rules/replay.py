"""A race over time: score curves while it runs, and every board once it is public."""

from collections.abc import Sequence
from itertools import accumulate

from samedeal_protocol.events.watching import Curve, Frame, Frames, Progress
from samedeal_protocol.games import MODES, Game, Move, Status
from samedeal_server.documents import Document
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table

CURVES = 20
FRAMES_A_PAGE = 400


class SeatReplay(Document):
    """One player's whole replay as a `frames` message, which can also be cut into pages."""

    def __init__(
        self, race: RaceState, player: str, moves: Sequence[tuple[int, Move]], ending: Status
    ) -> None:
        """`moves` have their times. `ending` is the status of the last frame."""
        game = Game(MODES[race.mode].deal(race.deal.deck), race.settings.undo)
        frames = []
        for seq, (time, move) in enumerate([(0, None), *moves]):
            game = game.play(move) if move else game
            frame = Frame(
                seq=seq,
                time=time,
                move=move,
                score=game.position.score,
                status=ending if seq == len(moves) else game.status,
                board=game.position.view(),
            )
            frames.append(frame.model_dump_json().encode() + b",")
        empty = Frames(race=race.code, player=player, total=len(frames), frames=[])
        self._head = empty.encode().removesuffix(b"]}")
        self._starts = list(accumulate(map(len, frames), initial=len(self._head)))
        super().__init__(self._head + b"".join(frames)[:-1] + b"]}")

    def page(self, offset: int) -> bytes:
        starts = self._starts[offset : offset + FRAMES_A_PAGE + 1]
        frames = self.body[starts[0] : starts[-1] - 1] if len(starts) > 1 else b""
        return self._head + frames + b"]}"


def progress_of(table: Table, viewer: str, players: Sequence[str] | None, now: int) -> Progress:
    race = table.race
    if players is None:
        leaders = sorted(table.seats, key=lambda seat: -seat.score)[:CURVES]
        players = [viewer, *(table.players[seat.number] for seat in leaders)]
    shown = sorted(set(filter(None, map(table.seat_of, players))), key=lambda seat: seat.number)
    elapsed = (race.ended_at or now) - race.starts_at if race.starts_at else 0
    return Progress(
        race=race.code,
        duration=max(elapsed, table.last_move),
        players=[Curve(id=race.entrants[seat.number].id, points=points_of(seat)) for seat in shown],
    )


def points_of(seat: Seat) -> list[tuple[int, int]]:
    points = [(0, seat.opening.position.score)]
    for line in seat.moves:
        if line.score != points[-1][1]:
            points.append((line.time, line.score))
    return points
