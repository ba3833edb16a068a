"""Keeping an offer of a rematch true: it stands only while its maker is still waiting for it.

No node knows who is connected to another, and one may die with its connections. So an open offer
has a timer that calls the roll, and any node answers for the players that it can hear.
"""

from samedeal_protocol.events.races import OfferState
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.writer import RaceChange, RaceWriter
from samedeal_server.races.rules import rematches
from samedeal_server.races.store import offers, races
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

TIMER = "offer"
EVERY, MAY_MISS = 1500, 4
"""Milliseconds between roll calls, and how many unanswered ones are more than a reload."""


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

    async def review(self, code: str) -> None:
        """Before anything that could start a rematch: drop those who have started another thing."""
        if (await self._cache.open(code)).table.race.maker is None:
            return
        race = (await self._cache.current(code)).table.race
        if ids := list(rematches.committed(race)):
            await self._withdraw(
                code, await offers.turned_away(self._store, code, ids), "elsewhere"
            )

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

    async def _withdraw(self, code: str, ids: list[str], why: OfferState) -> None:
        if ids:
            await self._writer.change(code, lambda race, _: rematches.withdraw(race, ids, why))
