"""This node's copies of the tournaments that it has a use for, kept current by the news."""

import asyncio
import time

from samedeal_protocol.codes import is_code
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Node
from samedeal_server.players import store as players
from samedeal_server.races.store import races
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.api.feed import Hall
from samedeal_server.tournaments.rules.state import TournamentState

LINGER = 10.0
"""Seconds that a hall outlives its last use."""


class Halls:
    def __init__(self, node: Node) -> None:
        self.by_code: dict[str, Hall] = {}
        self._node, self._core = node, node.core
        self._opening: dict[str, asyncio.Task[Hall]] = {}
        node.core.news.listen(tournaments.ENTERED, self._hear_entry)
        node.core.news.after_gap.append(self._doubt_all)
        node.core.scheduler.after_outage.append(self._announce_new_times)

    async def open(self, code: str) -> Hall:
        if (hall := self.by_code.get(code)) is None:
            if not is_code(code):
                raise tournaments.no_such_tournament()
            if code not in self._opening:
                self._opening[code] = asyncio.create_task(self._open(code))
            hall = await self._opening[code]
        hall.used_at = time.monotonic()
        return hall

    async def current(self, code: str) -> Hall:
        """A hall whose tournament is as the store has it."""
        hall = await self.open(code)
        if await tournaments.version_of(self._core.store, code) != hall.state.version:
            await hall.refresh()
        return hall

    def adopt(self, state: TournamentState) -> None:
        if hall := self.by_code.get(state.code):
            hall.adopt(state)

    async def welcome_back(self, connection: Connection) -> None:
        """Push a returning player their tournaments, and the race that they are due in."""
        store, player = self._core.store, connection.player.id
        codes = await tournaments.unfinished_of(store, player)
        if not codes:
            return
        for code in codes:
            await self._usher(connection, code)
        # A round that was dealt during the hello is neither in the welcome nor in the news since.
        (seats,) = await players.open_races(store, [player])
        for race in await races.load_many(store, list(seats)):
            if race.tournament:
                await self._node.audiences.summon(connection, race.code)

    async def sweep(self) -> None:
        unused_since = time.monotonic() - LINGER
        for code, hall in list(self.by_code.items()):
            if not hall.viewers and hall.used_at < unused_since:
                del self.by_code[code]
                self._core.news.forget(tournaments.tournament_key(code))

    async def _open(self, code: str) -> Hall:
        news, channel = self._core.news, tournaments.tournament_key(code)
        early: list[str] = []
        try:
            news.listen(channel, early.append)
            await news.caught_up()
            gaps = news.gaps
            state = (await tournaments.load(self._core.store, code)).state
        except BaseException:
            news.forget(channel)
            raise
        finally:
            del self._opening[code]
        hall = self.by_code[code] = Hall(self._core, state)
        news.listen(channel, hall.hear)
        if early or gaps != news.gaps:
            hall.doubt()
        return hall

    async def _usher(self, connection: Connection, code: str) -> None:
        hall = await self.current(code)
        if connection.open and connection not in hall.viewers:
            hall.add(connection)
            hall.want_wave()

    def _hear_entry(self, news: str) -> None:
        """A player follows their tournament on every connection, not only the one that entered."""
        player, code = news.split()
        for connection in self._node.roster.by_player.get(player, []):
            if f"tournament:{code}" not in connection.following:
                self._core.background.spawn(self._usher(connection, code))

    def _doubt_all(self) -> None:
        for hall in self.by_code.values():
            hall.doubt()

    def _announce_new_times(self) -> None:
        for hall in self.by_code.values():
            if not hall.state.ended:
                hall.replace(hall.state)
