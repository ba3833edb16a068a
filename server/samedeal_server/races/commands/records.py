"""Reading a race that is over."""

from samedeal_protocol.events.races import Record
from samedeal_protocol.events.watching import Frames
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.writer import RaceWriter
from samedeal_server.races.rules.record import record_of
from samedeal_server.races.rules.replay import frames_of
from samedeal_server.races.rules.sight import require_public
from samedeal_server.races.rules.table import Table
from samedeal_server.store.store import Store


class Records:
    def __init__(self, store: Store, cache: RaceCache, writer: RaceWriter) -> None:
        self._clock, self._cache, self._writer = store.clock, cache, writer

    async def public_table(self, code: str) -> Table:
        """The table of a race whose deal may be shown, or a refusal. It may only just be over."""
        table = (await self._cache.current(code)).table
        if table.running:
            await self._writer.catch_up(code)
            table = (await self._cache.current(code)).table
        require_public(table.race, self._clock.now())
        return table

    async def record(self, code: str) -> Record:
        return record_of(await self.public_table(code), self._clock.now())

    async def frames(self, code: str, player: str, offset: int) -> Frames:
        return frames_of(await self.public_table(code), player, offset, self._clock.now())
