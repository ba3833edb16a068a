"""This node's copies of races."""

from typing import Protocol

from samedeal_protocol.codes import is_code
from samedeal_protocol.games import Game
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.runtime.cache import Cache, Cached, Listener
from samedeal_server.runtime.runtime import Runtime


class RaceListener(Listener, Protocol):
    def race_changed(self, before: RaceState) -> None: ...

    def seat_changed(self, number: int, mover: object) -> None:
        """`mover` is the connection that is about to be answered with the board, if any."""

    def spectators_changed(self, count: int) -> None: ...


class CachedRace(Cached[RaceListener]):
    """It may accept a move, since the store checks again, but never refuse one."""

    def __init__(self, runtime: Runtime, table: Table) -> None:
        super().__init__(runtime)
        self.table = table
        self.spectators: int | None = None
        """The last count that was heard."""

    @property
    def in_doubt(self) -> bool:
        """Whether the store may have a newer race, which is being read."""
        return self.stale or self._refreshing.locked()

    def note(self, line: JournalLine, game: Game | None = None, mover: object = None) -> None:
        """Take a stored line, unless it is known already."""
        table = self.table
        begun = table.dealt or (table.race.phase == "countdown" and line.stops)
        known = len(table.seats[line.seat].journal) if begun else -1
        if line.seq == known + 1:
            table.add(line, game)
            if self.listener:
                self.listener.seat_changed(line.seat, mover)
        elif line.seq > known:
            self.refresh_soon()

    def adopt(self, race: RaceState) -> None:
        """Take a stored state, unless a newer one is known already."""
        if race.version <= self.table.race.version:
            return
        counts = [len(seat.journal) for seat in self.table.seats]
        if race.phase == "over" and counts != [
            e.result and e.result.entries for e in race.entrants
        ]:
            self.refresh_soon()
        else:
            self._replace(race)

    def hear(self, news: str) -> None:
        kind, _, rest = news.partition(" ")
        if kind == "move":
            self.note(JournalLine.parse(rest))
        elif kind == "version" and int(rest) > self.table.race.version:
            self.refresh_soon()
        elif kind == "spectators":
            self.spectators = int(rest)
            if self.listener:
                self.listener.spectators_changed(self.spectators)

    async def confirm(self, player: str) -> None:
        """Make sure that the race and this player's seat are as the store has them."""
        if not await races.is_current(self._store, self.table.race, self.table.seat_of(player)):
            await self.refresh()

    async def _reread(self) -> None:
        table = self.table
        version, counts = table.race.version, [len(seat.journal) for seat in table.seats]
        loaded = await races.load(self._store, table.race.code, follow=True)
        stored: list[list[JournalLine]] = [[] for _ in loaded.race.entrants]
        for line in await races.read_journal(loaded.journal):
            stored[line.seat].append(line)

        before = table.race
        newest = before.version == version or loaded.race.version > before.version
        if newest:
            table.adopt(loaded.race)
        changed = []
        for number, lines in enumerate(stored[: len(table.seats)]):
            count = counts[number] if number < len(counts) else 0
            lost = lines[:count] != table.seats[number].journal[:count]
            if lost:
                table.clear(number)
            fresh = lines[len(table.seats[number].journal) :]
            for line in fresh:
                table.add(line)
            if lost or fresh:
                changed.append(number)
        if self.listener and table.race != before:
            self.listener.race_changed(before)
        elif self.listener:
            for number in changed:
                self.listener.seat_changed(number, None)

    def _replace(self, race: RaceState) -> None:
        before = self.table.race
        self.table.adopt(race)
        if self.listener:
            self.listener.race_changed(before)


class RaceCache(Cache[CachedRace]):
    async def current(self, code: str, player: str = "") -> CachedRace:
        """A copy whose race, and this player's seat, are as the store has them."""
        await (await self.open(code)).confirm(player)
        # If the node stalled meanwhile, that copy has been dropped and will hear nothing more.
        return await self.open(code)

    def adopt(self, race: RaceState) -> None:
        if cached := self.by_code.get(race.code):
            cached.adopt(race)

    def _channel(self, code: str) -> str:
        if not is_code(code):
            raise races.no_such_race()
        return races.race_key(code)

    async def _load(self, code: str) -> CachedRace:
        loaded = await races.load(self._runtime.store, code, follow=True)
        table = Table(loaded.race, await races.read_journal(loaded.journal))
        return CachedRace(self._runtime, table)
