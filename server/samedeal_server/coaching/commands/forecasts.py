"""Working out forecasts in the solver's idle time. A replay's is made once, and then kept."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from itertools import islice

from cachetools import LRUCache
from pydantic import TypeAdapter

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.watching import Forecasts, Outlooks
from samedeal_protocol.games import Seen
from samedeal_server.coaching import store as findings
from samedeal_server.coaching.rules.forecast import Situation, as_it_ended, outlooks_of, through
from samedeal_server.races.rules.table import Table
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver import budgets
from samedeal_server.solver.forecast import Chance, Gains, chances, gains_of

BOARDS_KEPT = 1024
MOMENTS_AT_A_TIME = 8
MOST_REPLAYS = 32
"""Waiting on one node."""
PATIENCE = 10
"""Seconds for which a replay's forecast is still wanted after it was last asked for."""

_MOMENTS = TypeAdapter(list[Outlooks])


class Forecaster:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self._store, self._background = runtime.store, runtime.background
        self._call = partial(solver.call, urgency=Urgency.FORECAST)
        self._gains: LRUCache[Seen, Gains] = LRUCache(BOARDS_KEPT)
        self._asked_at: dict[str, float] = {}
        """The replays that are waiting, or being worked out."""
        self._one_replay = asyncio.Lock()

    async def foresee(self, situations: Sequence[Situation]) -> list[list[Chance]]:
        """Each board is a job of its own, so that anything more urgent waits for one at most."""
        boards = {board for each in situations for board in each.boards if board is not None}
        known = {board: self._gains[board] for board in boards if board in self._gains}
        new = list(boards - known.keys())
        jobs = (partial(gains_of, board, budgets.FORECAST) for board in new)
        known.update(zip(new, await asyncio.gather(*map(self._call, jobs)), strict=True))
        self._gains.update(known)
        sums = (partial(chances, each.runners, each.gains(known), each.time) for each in situations)
        return await asyncio.gather(*map(self._call, sums))

    async def of_replay(self, table: Table) -> Forecasts:
        """What is kept. If nothing is, the work is begun."""
        code = table.code
        if kept := await findings.load_forecast(self._store, code):
            moments = [_named(moment, table) for moment in _MOMENTS.validate_json(kept)]
            return Forecasts(race=code, complete=True, moments=moments)
        if code not in self._asked_at:
            if len(self._asked_at) >= MOST_REPLAYS:
                raise Refusal(ErrorCode.RATE_LIMITED, "the solver is busy; try again in a moment")
            self._background.spawn(self._take_turn(table))
        self._asked_at[code] = time.monotonic()
        return Forecasts(race=code, complete=False, moments=[])

    async def _take_turn(self, table: Table) -> None:
        try:
            async with self._one_replay:
                # Another node may have done it meanwhile.
                if not await findings.load_forecast(self._store, table.code):
                    await self._work_out(table)
        finally:
            del self._asked_at[table.code]

    async def _work_out(self, table: Table) -> None:
        seats = [str(seat.number) for seat in table.seats]
        moments: list[Outlooks] = []
        ahead = through(table)
        while time.monotonic() - self._asked_at[table.code] < PATIENCE:
            some = []
            for situation in islice(ahead, MOMENTS_AT_A_TIME):
                some.append(situation)
                await asyncio.sleep(0)
            if not some:
                moments.append(outlooks_of(table.last_move, seats, as_it_ended(table)))
                text = _MOMENTS.dump_json(moments).decode()
                await findings.save_forecast(self._store, table.code, text)
                return
            found = zip(some, await self.foresee(some), strict=True)
            moments += [outlooks_of(situation.time, seats, each) for situation, each in found]


def _named(moment: Outlooks, table: Table) -> Outlooks:
    """It is kept by seat number, since a seat can change hands and a player can be erased."""
    rows = [row.model_copy(update={"id": table.players[int(row.id)]}) for row in moment.players]
    return Outlooks(time=moment.time, players=rows)
