"""A player erases themselves.

All that can be found from their account goes at once. What takes a walk of the store, or a rewrite
of its file, waits for one sweep a day that serves everyone.
"""

from samedeal_protocol.events.players import Player
from samedeal_server.admin.commands.moderation import ERASED, Moderation
from samedeal_server.admin.store import erased, upkeep
from samedeal_server.players import store as players
from samedeal_server.players.commands import require_token
from samedeal_server.races.commands.seating import relabel_seat
from samedeal_server.races.commands.writer import RaceWriter
from samedeal_server.races.store import races, seats
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Claim, Commit
from samedeal_server.store.timers import CLAIM
from samedeal_server.values import DAY

TIMER, SWEEP = "erase", "sweep_erased"


class Erasures:
    def __init__(self, runtime: Runtime, moderation: Moderation, races: RaceWriter) -> None:
        self._store, self._moderation, self._races = runtime.store, moderation, races

    async def order(self, id: str, credential: str) -> Claim:
        """End the player's tokens. The timer does the rest, so no crash leaves it half done."""

        async def decide(commit: Commit) -> Claim:
            await require_token(self._store, commit, id, credential)
            await players.keep_only_token(self._store, commit, id, None)
            return commit.schedule(TIMER, id, self._store.clock.now() + CLAIM)

        return await self._store.transact(decide)

    async def on_due(self, id: str) -> None:
        store = self._store
        await self._moderation.forget(id, past=False)
        for code in await seats.recent_races(store, id, seats.HISTORY):
            await self._unname(code, id)
        commit, sweep_at = Commit(), (store.clock.now() // DAY + 1) * DAY
        erased.delete_account(commit, id, sweep_at)
        commit.schedule(SWEEP, "all", sweep_at)
        await store.commit(commit)

    async def sweep(self, _: str) -> int | None:
        store = self._store
        if ids := await erased.due(store, await store.now()):
            async for code, id in races.all_naming(store, ids):
                await self._unname(code, id)
            await erased.unname_acts(store, ids)
            await players.delete(store, ids)
            await upkeep.compact(store)
            await erased.swept(store, ids)
        return await erased.next_due(store)

    async def _unname(self, code: str, id: str) -> None:
        await relabel_seat(self._races, code, Player(id=id, name=ERASED))
