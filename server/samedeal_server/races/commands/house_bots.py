"""The server's own bots. Each turn is a timer, so a bot outlives the node that seated it."""

import random
import secrets

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.settings import Strength
from samedeal_protocol.strategies import STRATEGIES, thinking_time
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.experts import Experts
from samedeal_server.races.commands.moves import Moves
from samedeal_server.races.commands.writer import RaceChange, RaceWriter
from samedeal_server.races.rules import skipping
from samedeal_server.races.rules.sight import board_of
from samedeal_server.races.rules.state import Entrant
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.store.timers import CLAIM
from samedeal_server.values import milliseconds

TIMER = "bot"
NAMES: dict[Strength, str] = {"easy": "Pip", "medium": "Jack", "hard": "Queenie", "expert": "Rex"}
STILL_THINKING = 250
"""Milliseconds until an expert that has no plan yet is asked again."""


def house_bot(strength: Strength) -> Entrant:
    """An entrant with no account. Seat it in any race, and the server plays for it."""
    id = f"b{secrets.token_hex(6)}"
    return Entrant(id=id, name=NAMES[strength], bot=True, strength=strength, ready=True)


class HouseBots:
    def __init__(
        self, store: Store, cache: RaceCache, moves: Moves, writer: RaceWriter, experts: Experts
    ) -> None:
        self._store, self._cache, self._moves = store, cache, moves
        self._writer, self._experts, self._random = writer, experts, random.Random()

    async def wake(self, change: RaceChange) -> None:
        for entrant in change.race.entrants if change.reached("running") else ():
            if entrant.strength:
                first_turn = change.now + self._pause(entrant.strength)
                change.commit.schedule(TIMER, f"{change.race.code}:{entrant.id}", first_turn)

    async def skip_to_result(self, code: str) -> None:
        """Close a race in which only house bots are still playing. Any other is left as it is."""

        await self._writer.catch_up(code)
        try:
            await self._skip(code, at_once=False)
        except skipping.Overtaken:
            await self._skip(code, at_once=True)

    async def _skip(self, code: str, *, at_once: bool) -> None:
        async def decide(commit: Commit) -> None:
            race, _, now, _ = await races.load(self._store, code)
            table = Table(race, await races.load_journal(self._store, code, commit))
            if skipping.can_skip(table):
                over, lines = skipping.played_out(table, now, self._random, games)
                await self._writer.stage(commit, race, over, now, last_lines=lines)

        # The node's copy would move on while the experts' games are worked out.
        live = (await self._cache.open(code)).table
        still = Table(live.race, [line for seat in live.seats for line in seat.journal])
        games = await self._experts.whole_games(still, at_once=at_once)
        await self._store.transact(decide)

    async def on_due(self, subject: str) -> int | None:
        try:
            return await self._take_turn(*subject.split(":"))
        except Refusal as refusal:
            if refusal.code == ErrorCode.WRONG_PHASE:
                return None
            if refusal.code == ErrorCode.OUT_OF_ORDER:
                # Another node took this very turn.
                return self._store.clock.now() + CLAIM
            raise

    async def _take_turn(self, code: str, bot: str) -> int | None:
        cached = await self._cache.current(code, bot)
        seat = cached.table.require_playing(bot)
        strength = cached.table.race.entrants[seat.number].strength or "easy"
        seq = seat.seq
        if strength != "expert":
            moves = [STRATEGIES[strength](board_of(cached.table, seat, "own"), self._random)]
        elif not (moves := await self._experts.planned(code, bot, seat)) or seat.seq != seq:
            return self._store.clock.now() + STILL_THINKING
        seat = await self._moves.play(cached, bot, seq + 1, moves[0])
        if seat.status != "playing":
            return None
        if strength == "expert" and len(moves) == 1:
            self._experts.think(code, bot, seat)
        return self._store.clock.now() + self._pause(strength)

    def _pause(self, strength: Strength) -> int:
        return milliseconds(thinking_time(strength, self._random))
