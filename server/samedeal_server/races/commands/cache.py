"""This node's copies of the races that it has a use for, kept current by the news."""

import asyncio
import time
from typing import Protocol

from samedeal_protocol.codes import is_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import Game
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.runtime.background import Background
from samedeal_server.store.news import News
from samedeal_server.store.store import Store

LINGER = 10.0
"""Seconds that a room outlives its last use."""


class Listener(Protocol):
    def race_changed(self, before: RaceState) -> None: ...

    def seat_changed(self, number: int, mover: object) -> None:
        """`mover` is the connection that is about to be answered with the board, if any."""

    def spectators_changed(self, count: int) -> None: ...


class Room:
    """A cache. It may accept a move, since the store checks again, but never refuse one."""

    def __init__(self, table: Table, store: Store, background: Background) -> None:
        self.table = table
        self.listener: Listener | None = None
        self.used_at = time.monotonic()
        self.stale = False
        """Set when something may have been missed, until a refresh has begun that will find it."""
        self._store, self._background = store, background
        self._refreshing = asyncio.Lock()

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
        elif kind == "spectators" and self.listener:
            self.listener.spectators_changed(int(rest))

    async def confirm(self, player: str) -> None:
        """Make sure that the race and this player's seat are as the store has them."""
        if not await races.is_current(self._store, self.table.race, self.table.seat_of(player)):
            await self.refresh()

    def refresh_soon(self) -> None:
        if not self.stale:
            self.stale = True
            self._background.spawn(self.refresh())

    async def refresh(self) -> None:
        """Read the race again. Callers who wait together share one read."""
        self.stale = True
        async with self._refreshing:
            if not self.stale:
                return
            self.stale = False
            try:
                await self._reread()
            except Refusal as refusal:
                self.stale = refusal.code != ErrorCode.NOT_FOUND
                if self.stale:
                    raise

    async def _reread(self) -> None:
        """What arrives during the read is kept. What was known before it, and is missing from it,
        was lost in a failover, and is dropped.
        """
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


class Rooms:
    def __init__(self, store: Store, news: News, background: Background) -> None:
        self.by_code: dict[str, Room] = {}
        self._store, self._news, self._background = store, news, background
        self._opening: dict[str, asyncio.Task[Room]] = {}
        news.after_gap.append(self._refresh_all)

    async def open(self, code: str) -> Room:
        """The room stays for `LINGER` seconds, and for as long as it has a listener."""
        if (room := self.by_code.get(code)) is None:
            if not is_code(code):
                raise races.no_such_race()
            if code not in self._opening:
                self._opening[code] = asyncio.create_task(self._open(code))
            room = await self._opening[code]
        room.used_at = time.monotonic()
        return room

    async def current(self, code: str, player: str = "") -> Room:
        """A room whose race, and this player's seat, are as the store has them."""
        room = await self.open(code)
        await room.confirm(player)
        # If the node stalled meanwhile, that room has been closed and will hear nothing more.
        return await self.open(code)

    def adopt(self, race: RaceState) -> None:
        if room := self.by_code.get(race.code):
            room.adopt(race)

    async def sweep(self) -> None:
        """Close the rooms that are not in use, and try again those whose refresh failed."""
        unused_since = time.monotonic() - LINGER
        for code, room in list(self.by_code.items()):
            if not room.listener and room.used_at < unused_since:
                del self.by_code[code]
                self._news.forget(races.race_key(code))
            elif room.stale and not self._store.fault:
                self._background.spawn(room.refresh())

    async def _open(self, code: str) -> Room:
        channel = races.race_key(code)
        early: list[str] = []
        try:
            self._news.listen(channel, early.append)
            await self._news.caught_up()
            gaps = self._news.gaps
            loaded = await races.load(self._store, code, follow=True)
            table = Table(loaded.race, await races.read_journal(loaded.journal))
        except BaseException:
            self._news.forget(channel)
            raise
        finally:
            del self._opening[code]
        room = self.by_code[code] = Room(table, self._store, self._background)
        self._news.listen(channel, room.hear)
        for news in early:
            room.hear(news)
        if gaps != self._news.gaps:
            room.refresh_soon()
        return room

    def _refresh_all(self) -> None:
        for room in self.by_code.values():
            room.refresh_soon()
