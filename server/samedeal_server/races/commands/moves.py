"""A move: checked against the cached seat, then stored only if the store agrees."""

import asyncio
from collections.abc import Callable
from functools import partial

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import Game, Move
from samedeal_server.races.commands.cache import CachedRace
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.store.moves import REFUSED, Appended, MoveWriter


class Moves:
    def __init__(self, writer: MoveWriter, total_moved: Callable[[str], object]) -> None:
        """`total_moved` is told of each player whose running total a move has changed."""
        self._writer, self._total_moved = writer, total_moved

    async def play(
        self,
        cached: CachedRace,
        player: str,
        seq: int,
        move: Move,
        mover: object = None,
        after: list[Move] | None = None,
        delay: int = 0,
    ) -> Seat:
        """Returns the player's seat once the move is stored, now or earlier."""
        table = cached.table
        confirmed, refused_at = False, None
        while True:
            try:
                step = table.attempt(player, seq, move, after, delay)
            except Refusal:
                if confirmed:
                    raise
                step = None
            if step:
                tip = table.require_seat(player).tip
                if tip == refused_at:
                    raise Refusal(ErrorCode.WRONG_PHASE, "this race has ended")
                if await self._stored(cached, *step, mover):
                    return table.require_seat(player)
                refused_at = tip
            elif confirmed:
                return table.require_seat(player)
            await cached.confirm(player)
            confirmed = True

    async def leave(self, cached: CachedRace, player: str) -> None:
        """Stop a seat where it stands, once seats have closed."""
        table, refused_at = cached.table, None
        while True:
            await cached.confirm(player)
            if table.race.phase == "lobby" or not table.is_playing(player):
                return
            seat = table.require_seat(player)
            tip = seat.tip
            if tip == refused_at or await self._stored(cached, seat.leaving()):
                return
            refused_at = tip

    def store(
        self,
        cached: CachedRace,
        line: JournalLine,
        game: Game | None,
        mover: object,
        then: Callable[[bool | Exception], object],
    ) -> None:
        """Offer the store a line that the cached seat accepts, and report whether it took it."""
        table, written = cached.table, partial(_written, cached, line, game, mover, then)
        if table.carried is not None and line.score != table.seats[line.seat].score:
            written = partial(self._scored, written, table.players[line.seat])
        self._writer.append(table.code, table.seats[line.seat].tip, line, written)

    def _scored(self, written: Callable[[Appended], None], player: str, outcome: Appended) -> None:
        written(outcome)
        self._total_moved(player)

    async def _stored(
        self, cached: CachedRace, line: JournalLine, game: Game | None = None, mover: object = None
    ) -> bool:
        told: asyncio.Future[bool | Exception] = asyncio.Future()
        self.store(cached, line, game, mover, told.set_result)
        if isinstance(outcome := await asyncio.shield(told), Exception):
            raise outcome
        return outcome


def _written(
    cached: CachedRace,
    line: JournalLine,
    game: Game | None,
    mover: object,
    then: Callable[[bool | Exception], object],
    outcome: Appended,
) -> None:
    if isinstance(outcome, Exception):
        # It may have been stored, and a node is not always sent the news of its own moves.
        cached.stale = True
        then(outcome)
    elif outcome == REFUSED:
        then(False)
    else:
        cached.note(line.at(outcome), game, mover)
        then(True)
