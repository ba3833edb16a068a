"""Reading a race that is over. Only a rename changes it, so each part is built once."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias, TypeVar

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.races import Dealt
from samedeal_server.documents import Document
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.writer import RaceWriter
from samedeal_server.races.rules.record import deal_of, record_document
from samedeal_server.races.rules.replay import SeatReplay
from samedeal_server.races.rules.sight import require_public
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Workers

T = TypeVar("T", bound=Document)
Charge: TypeAlias = Callable[[int], object]
"""Told how many bytes had to be built for this caller."""

LINES_ON_THE_LOOP, FRAMES_ON_THE_LOOP = 3000, 300
"""Each takes some 15 ms. Anything larger is built by a worker."""
WAITING = 64


class Records:
    def __init__(self, runtime: Runtime, cache: RaceCache, writer: RaceWriter) -> None:
        self.builders = Workers("the builder of records", 1, WAITING, stay=False)
        self._store, self._clock, self._built = runtime.store, runtime.store.clock, runtime.built
        self._cache, self._writer = cache, writer

    async def public_table(self, code: str) -> Table:
        """The table of a race whose deal may be shown, or a refusal. It may only just be over."""
        table = (await self._cache.current(code)).table
        if table.running:
            await self._writer.catch_up(code)
            table = (await self._cache.current(code)).table
        require_public(table.race, self._clock.now())
        return table

    async def deal(self, code: str) -> Dealt:
        return deal_of((await self.public_table(code)).race, self._clock.now())

    async def record(self, code: str, charge: Charge) -> Document:
        race = (await self.public_table(code)).race

        async def build() -> Document:
            journal = await races.journal_text(self._store, code)
            work = partial(record_document, race, journal, self._clock.now())
            return await self._build(work, journal.count("\n") > LINES_ON_THE_LOOP, charge)

        return await self._built.get(("record", code, race.starts_at, race.version), build)

    async def replay(self, code: str, player: str, charge: Charge) -> SeatReplay:
        return await self.replay_of(await self.public_table(code), player, charge)

    async def replay_of(self, table: Table, player: str, charge: Charge) -> SeatReplay:
        """The caller answers for who is shown it."""
        if (seat := table.seat_of(player)) is None:
            raise Refusal(ErrorCode.NOT_FOUND, "that player had no seat in this race")

        async def build() -> SeatReplay:
            moves = [(line.time, line.move) for line in seat.moves]
            work = partial(
                SeatReplay, table.race.but(entrants=()), player, moves, table.status(seat)
            )
            return await self._build(work, len(moves) > FRAMES_ON_THE_LOOP, charge)

        return await self._built.get(("replay", table.code, table.race.starts_at, player), build)

    async def _build(self, work: Callable[[], T], large: bool, charge: Charge) -> T:
        document = await self.builders.call(work) if large else work()
        charge(len(document.body))
        return document
