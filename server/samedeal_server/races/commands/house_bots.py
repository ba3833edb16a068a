"""The server's own bots. Each turn is a due entry, so a bot outlives the node that seated it."""

import random
import secrets

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import STRATEGIES, thinking_time
from samedeal_server.races.commands.cache import Rooms
from samedeal_server.races.commands.moves import Referee
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.sight import board_of
from samedeal_server.races.rules.state import Entrant, milliseconds
from samedeal_server.store.commit import Claim, Commit
from samedeal_server.store.store import Store

DUE_KIND = "bot"
NAMES: dict[Strength, str] = {"easy": "Pip", "medium": "Jack", "hard": "Queenie"}


def house_bot(strength: Strength) -> Entrant:
    """An entrant with no account. Seat it in any race, and the server plays for it."""
    id = f"b{secrets.token_hex(6)}"
    return Entrant(id=id, name=NAMES[strength], bot=True, strength=strength, ready=True)


class HouseBots:
    def __init__(self, store: Store, rooms: Rooms, referee: Referee) -> None:
        self._store, self._rooms, self._referee = store, rooms, referee
        self._random = random.Random()

    async def wake(self, change: RaceChange) -> None:
        for entrant in change.race.entrants if change.reached("running") else ():
            if entrant.strength:
                first_turn = change.now + self._pause(entrant.strength)
                change.commit.schedule(DUE_KIND, f"{change.race.code}:{entrant.id}", first_turn)

    async def on_due(self, claim: Claim) -> None:
        code, bot = claim.subject.split(":")
        try:
            next_turn = await self._take_turn(code, bot)
        except Refusal as refusal:
            # Another node took this very turn, and has scheduled the next, or will be retried.
            if refusal.code not in (ErrorCode.NOT_FOUND, ErrorCode.WRONG_PHASE):
                return
            next_turn = None
        commit = Commit()
        commit.release(claim, next_turn)
        await self._store.commit(commit)

    async def _take_turn(self, code: str, bot: str) -> int | None:
        room = await self._rooms.current(code, bot)
        seat = room.table.require_playing(bot)
        strength = room.table.race.entrants[seat.number].strength or "easy"
        move = STRATEGIES[strength](board_of(room.table, seat, "own"), self._random)
        seat = await self._referee.play(room, bot, seat.seq + 1, move)
        if seat.status != "playing":
            return None
        return self._store.clock.now() + self._pause(strength)

    def _pause(self, strength: Strength) -> int:
        return milliseconds(thinking_time(strength, self._random))
