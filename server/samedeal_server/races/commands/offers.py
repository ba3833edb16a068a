"""Keeping an offer of a rematch true: it stands only while its maker is still waiting for it.

No node knows who is connected to another, and one may die with its connections. So an open offer
has a timer that calls the roll, and any node answers for the players that it can hear. An
acceptance calls it once more, and waits for the answer.
"""

import asyncio

from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.races import OfferState
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.writer import Command, RaceChange, RaceWriter
from samedeal_server.races.rules import rematches
from samedeal_server.races.store import offers, races
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

TIMER = "offer"
EVERY, MAY_MISS = 1500, 4
"""Milliseconds between roll calls, and how many unanswered ones are more than a reload."""
POLL = 0.025
"""Seconds between looks for an answer that is being waited for."""


class Offers:
    def __init__(self, store: Store, cache: RaceCache, writer: RaceWriter) -> None:
        self._store, self._cache, self._writer = store, cache, writer

    async def track(self, change: RaceChange) -> None:
        race, commit = change.race, change.commit
        turning = rematches.turning_to(change.before, race)
        accepting = turning & rematches.committed(race)
        offers.turn_away(commit, turning - accepting)
        for player in accepting:
            offers.accept(commit, player, race.code)
        if change.before is None and accepting:
            commit.schedule(TIMER, race.code, change.now + EVERY)

    async def show_on_result(self, change: RaceChange) -> None:
        """The race before a rematch says how the offer stands, to those still at its result."""
        before, race = change.before, change.race
        if before is None or before.phase != "lobby" or race.previous is None:
            return
        if (offer := rematches.offer_of(race)) == rematches.offer_of(before):
            return
        for last in await races.load_many(self._store, [race.previous]):
            if last.rematch == race.code:
                rematch = None if race.phase == "cancelled" else race.code
                told = last.but(rematch=rematch, next_offer=offer)
                await self._writer.stage(change.commit, last, told, change.now)

    async def review(self, code: str, caller: str, command: Command) -> None:
        """Before a command that could start a rematch: drop those who no longer wait for it."""
        race = (await self._cache.open(code)).table.race
        if race.previous is None or race.phase != "lobby":
            return
        await self._drop_busy(code)
        race = (await self._cache.current(code)).table.race
        try:
            others = rematches.relied_on(race, command(race, self._store.clock.now())) - {caller}
        except Refusal:
            return
        if others:
            await self._withdraw(code, list(await self._absent(code, others)), "gone")
            await self._drop_busy(code)

    async def on_due(self, code: str) -> int | None:
        found = await races.load_many(self._store, [code])
        if not (ids := [id for race in found for id in rematches.committed(race)]):
            return None
        await self._withdraw(code, await offers.turned_away(self._store, code, ids), "elsewhere")
        missed = zip(ids, await offers.missed(self._store, code, ids), strict=True)
        await self._withdraw(code, [id for id, count in missed if count >= MAY_MISS], "gone")
        offers.call_roll(commit := Commit(), code, ids)
        await self._store.commit(commit)
        return self._store.clock.now() + EVERY

    async def _drop_busy(self, code: str) -> None:
        if ids := list(rematches.committed((await self._cache.current(code)).table.race)):
            busy = await offers.turned_away(self._store, code, ids)
            await self._withdraw(code, busy, "elsewhere")

    async def _absent(self, code: str, ids: set[str]) -> set[str]:
        """Those who answer no roll call from now on. They have time for a reload."""
        clock = self._store.clock
        call_at, give_up_at = 0, clock.now() + EVERY * MAY_MISS
        while ids and clock.now() < give_up_at:
            if clock.now() >= call_at:
                call_at = clock.now() + EVERY
                offers.ask_again(commit := Commit(), code, ids)
                await self._store.commit(commit)
            await asyncio.sleep(POLL)
            race = (await self._cache.open(code)).table.race
            awaited = rematches.ready_people(race) if race.phase == "lobby" else set()
            ids = ids & awaited & await offers.unanswered(self._store, code)
        return ids

    async def _withdraw(self, code: str, ids: list[str], why: OfferState) -> None:
        if ids:
            await self._writer.change(code, lambda race, _: rematches.withdraw(race, ids, why))
