"""The house experts' thinking, which is done in the solver's workers.

However many experts play, the workers have one job of theirs at a time. So a hint waits for one at
most, and less urgent work gets every second turn.
"""

import asyncio
from functools import partial
from itertools import islice

from cachetools import LRUCache

from samedeal_protocol.games import Game, Move, Seen, seen_of
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.skipping import rest_of
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import plans
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver import budgets, expert
from samedeal_server.solver.lines import Line

MOST_IN_A_JOB = 64
AFTER_A_FAILURE = 2
"""Seconds until an expert thinks again."""
PLANS_KEPT = 1024
"""Experts that are dealt the same cards reach the same positions."""


class Experts:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self._store, self._background = runtime.store, runtime.background
        self._solver = solver
        self._thinking: set[tuple[str, str]] = set()
        self._waiting: dict[Seen, None] = {}
        self._known: LRUCache[Seen, Line] = LRUCache(PLANS_KEPT)
        self._one_job = asyncio.Lock()
        self._skips = 0

    async def planned(self, code: str, bot: str, seat: Seat) -> list[Move]:
        """The moves that it has planned and not made. If there are none, it begins to think."""
        moves = await plans.still_to_make(self._store, code, bot, seat)
        if moves and moves[0] in seat.legal:
            return moves
        self.think(code, bot, seat)
        return []

    def think(self, code: str, bot: str, seat: Seat) -> None:
        """Nobody waits for it: a node runs only so many timers at once, and races need theirs."""
        if (code, bot) not in self._thinking and seat.status == "playing":
            self._thinking.add((code, bot))
            self._background.spawn(self._think(code, bot, seat.seq, seen_of(seat.game.position)))

    async def _think(self, code: str, bot: str, seq: int, seen: Seen) -> None:
        try:
            await plans.save(self._store, code, bot, seq, await self._plan(seen))
        except Exception:
            # Or its turn, which asks several times a second, would fill the log.
            await asyncio.sleep(AFTER_A_FAILURE)
            raise
        finally:
            self._thinking.remove((code, bot))

    async def _plan(self, seen: Seen) -> Line:
        if known := self._known.get(seen):
            return known
        self._waiting[seen] = None
        async with self._one_job:
            self._waiting.pop(seen, None)
            if seen not in self._known:
                others = (other for other in self._waiting if other not in self._known)
                batch = [seen, *islice(others, MOST_IN_A_JOB - 1)]
                for other in batch[1:]:
                    del self._waiting[other]
                job = partial(expert.plans, batch, budgets.expert_among(len(batch)))
                found = await self._solver.call(job, Urgency.BOT)
                self._known.update(zip(batch, found, strict=True))
            return self._known[seen]

    async def whole_games(self, table: Table, *, at_once: bool = False) -> list[Line]:
        """Games from the deal to the end, among which each playing expert finds its own."""
        games: list[Line] = []
        self._skips += 1
        try:
            for seat in sorted(table.seats, key=lambda seat: seat.seq):
                bot = table.race.entrants[seat.number]
                thinks = bot.strength == "expert" and seat.status == "playing"
                if thinks and not rest_of(games, seat):
                    games.append(await self._whole_game(table.code, bot.id, seat, at_once))
        finally:
            self._skips -= 1
        return games

    async def _whole_game(self, code: str, bot: str, seat: Seat, at_once: bool) -> Line:
        moves, game = [line.move for line in seat.moves], Game(seat.game.position, "off")
        ahead = await plans.still_to_make(self._store, code, bot, seat)
        while True:
            for move in ahead:
                game = game.play(move)
            moves += ahead
            if game.status != "playing":
                return tuple(moves)
            async with self._one_job:
                samples = 0 if at_once else budgets.expert_among(self._skips)
                job = partial(expert.play_awhile, game.position, samples)
                ahead = await self._solver.call(job, Urgency.BOT)
