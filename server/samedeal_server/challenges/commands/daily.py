"""Finding a day's challenge, and making it when it is first wanted."""

import asyncio
from functools import partial

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import MODES, ModeName
from samedeal_server.challenges.rules.daily import daily_challenge, daily_finish
from samedeal_server.challenges.store import challenges, daily
from samedeal_server.deals.commands import Deals
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.values import DAY, day_of


class DailyDeals:
    def __init__(self, runtime: Runtime, deals: Deals) -> None:
        self._store, self._deals = runtime.store, deals
        self._life = runtime.config.record_life + 2 * DAY
        self._making = {mode: asyncio.Lock() for mode in MODES}

    async def find(self, mode: ModeName, day: str | None) -> str:
        """Only today's deal can still be chosen."""
        today = day_of((await self._store.moment()).unix).isoformat()
        return await self.code_of(mode, day or today, choose=day in (None, today))

    async def code_of(self, mode: ModeName, day: str, *, choose: bool = False) -> str:
        """With `choose`, a day that has no deal is given one."""
        (code,) = await daily.codes_of(self._store, [(day, mode)])
        if code:
            return code
        # At midnight many ask at once, and each would take a deal from the pool.
        async with self._making[mode]:
            return await self._store.transact(partial(self._make, mode, day, choose))

    async def _make(self, mode: ModeName, day: str, choose: bool, commit: Commit) -> str:
        store = self._store
        (code,) = await daily.codes_of(store, [(day, mode)])
        if code:
            return code
        deal, begun = await daily.load(store, day, mode)
        if deal is None and not choose:
            raise Refusal(ErrorCode.NOT_FOUND, "there is no daily deal for that day")
        # It is drawn like any other, so nothing about the date foretells it.
        deal = deal or await self._deals.draw(mode, "winnable")
        state = daily_challenge(new_code(), day, mode, deal, await store.moment())
        daily.save(commit, day, mode, deal, state.code, self._life)
        challenges.save(commit, None, state)
        for race in begun:
            await self._take_over(commit, state.code, race)
        return state.code

    async def _take_over(self, commit: Commit, code: str, begun: str) -> None:
        """An attempt that the first release began. It cannot end before its day has a challenge."""
        for race in await races.load_many(self._store, [begun]):
            if race.phase == "over":
                table = Table(race, await races.load_journal(self._store, race.code))
                challenges.finish(commit, code, [daily_finish(table)], race.ended_at or 0)
            else:
                challenges.enter(commit, code, race.entrants[0].id, race.code)
