"""A daily walk of the store, for the expiries that no single commit can set.

An account is kept from the moment that something depends on it. Whether anything still does is
known only once those things have expired in their turn.
"""

from functools import partial

from samedeal_server.admin.store import dump, retention
from samedeal_server.coaching.store import analysis_key
from samedeal_server.players.store import player_key
from samedeal_server.races.store import races
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import unless_expired
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules.retention import is_settled, was_played, without_next
from samedeal_server.values import DAY

TIMER = "retention"


class Retention:
    def __init__(self, runtime: Runtime, writer: TournamentWriter) -> None:
        self._writer = writer
        self._store, self._config = runtime.store, runtime.config
        self._period = max(min(DAY, runtime.config.guest_life), 1000)
        self._planned = False

    async def plan(self) -> None:
        """Cheap enough to call often. A walk that is due sooner stays so."""
        if not self._planned:
            # First, since that may be all that fills the store.
            await dump.discard_interrupted_restore(self._store)
            commit = Commit()
            commit.schedule(TIMER, "all", await self._store.now() + self._period)
            self._planned = await self._store.commit(commit)

    async def on_due(self, _: str) -> int:
        store = self._store
        if not await store.call("EXISTS", retention.CAUGHT_UP):
            await self._expire_unplayed_races()
            await self._expire_unplayed_tournaments()
            await store.call("SET", retention.CAUGHT_UP, 1)
        async for code, sequel in retention.expired_sequels(store):
            with unless_expired():
                await self._writer.change(code, partial(without_next, sequel))
        async for ids in retention.lasting(store, tournaments.all_key("*")):
            for id in ids:
                await retention.drop_expired_tournaments(store, id)
        async for ids in retention.lasting(store, player_key("*")):
            await retention.let_accounts_lapse(store, ids, self._config.guest_life)
        return await store.now() + self._period

    async def _expire_unplayed_races(self) -> None:
        """The first release promised to keep these, so they get a whole `record_life` from now."""
        async for codes in retention.lasting(self._store, races.race_key("*")):
            commit = Commit()
            for race in await races.load_many(self._store, codes):
                if race.ended and not race.played_by:
                    for key in races.race_key, races.journal_key, analysis_key:
                        commit.write("PEXPIRE", key(race.code), self._config.record_life, "NX")
            await self._store.commit(commit)

    async def _expire_unplayed_tournaments(self) -> None:
        async for codes in retention.lasting(self._store, tournaments.tournament_key("*")):
            for code in codes:
                await self._store.transact(partial(self._expire_if_unplayed, code))

    async def _expire_if_unplayed(self, code: str, commit: Commit) -> None:
        state = (await tournaments.load(self._store, code)).state
        key = tournaments.tournament_key(code)
        if is_settled(state) and not was_played(state):
            commit.expect(state.version, "HGET", key, "version")
            commit.write("PEXPIRE", key, self._config.record_life, "NX")
