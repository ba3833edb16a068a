"""A move: checked against the cached seat, then stored only if the store agrees."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import Game, Move
from samedeal_server.races.journal import Entry
from samedeal_server.races.seat import Seat
from samedeal_server.services.rooms import Room
from samedeal_server.store.errors import Unavailable
from samedeal_server.store.moves import REFUSED, MoveWriter
from samedeal_server.store.races import tip_of


class Referee:
    def __init__(self, writer: MoveWriter) -> None:
        self._writer = writer

    async def play(
        self, room: Room, player: str, seq: int, move: Move, mover: object = None
    ) -> Seat:
        """Returns the player's seat once the move is stored, now or earlier."""
        table = room.table
        confirmed, refused_at = False, None
        while True:
            try:
                step = table.attempt(player, seq, move)
            except Refusal:
                if confirmed:
                    raise
                step = None
            if step:
                tip = tip_of(table.seats[step[0].seat])
                if tip == refused_at:
                    raise Refusal(ErrorCode.WRONG_PHASE, "this race has ended")
                if await self._append(room, tip, *step, mover):
                    return table.seats[step[0].seat]
                refused_at = tip
            elif confirmed:
                return table.require_seat(player)
            await room.confirm(player)
            confirmed = True

    async def leave(self, room: Room, player: str) -> None:
        """Stop a seat where it stands, once seats have closed."""
        table, refused_at = room.table, None
        while True:
            await room.confirm(player)
            if table.race.phase == "lobby" or not table.is_playing(player):
                return
            seat = table.require_seat(player)
            tip = tip_of(seat)
            if tip == refused_at or await self._append(room, tip, seat.leaving()):
                return
            refused_at = tip

    async def _append(
        self, room: Room, tip: str, entry: Entry, game: Game | None = None, mover: object = None
    ) -> bool:
        try:
            time = await self._writer.append(room.table.race.code, tip, entry)
        except Unavailable:
            # It may have been stored, and a node is not always sent the news of its own moves.
            room.stale = True
            raise
        if time != REFUSED:
            room.note(entry.at(time), game, mover)
        return time != REFUSED
