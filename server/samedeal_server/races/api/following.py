"""All of this node's audiences, and how many spectators each has."""

import time

from samedeal_server.app import Core
from samedeal_server.net.connection import Connection
from samedeal_server.races.api.feed import Audience
from samedeal_server.races.commands.cache import Room
from samedeal_server.races.store import live

ENDED_KEPT = 4
"""Ended races that a connection goes on following, so that it hears of a rematch."""
RENEW = live.LEASE / 3000


class Audiences:
    def __init__(self, core: Core) -> None:
        self.by_code: dict[str, Audience] = {}
        self.watched: set[str] = set()
        """The races that may have spectators on this node."""
        self._core = core
        self._reported: dict[str, tuple[int, float]] = {}
        core.scheduler.after_outage.append(self._announce_new_times)

    def of(self, room: Room, connection: Connection) -> Audience:
        """A room's audience, with this connection in it."""
        code, core = room.table.race.code, self._core
        if (audience := self.by_code.get(code)) is None:
            audience = Audience(room, core.store.clock, core.background, self.by_code.pop)
            self.by_code[code] = audience
        if connection not in audience.viewers:
            self.forget_ended(connection)
        audience.add(connection)
        return audience

    async def summon(self, connection: Connection, code: str) -> None:
        """Push a race that the player has been seated in, and all that follows."""
        room = await self._core.rooms.open(code)
        if connection.open and f"race:{code}" not in connection.following:
            audience = self.of(room, connection)
            audience.introduce(audience.viewers[connection], race=True)

    def forget_ended(self, connection: Connection) -> None:
        ended = [
            key
            for key, subject in connection.following.items()
            if isinstance(subject, Audience) and subject.table.race.ended
        ]
        for key in ended[:-ENDED_KEPT]:
            connection.unfollow(key)

    async def count_spectators(self) -> None:
        for code in list(self.watched):
            audience = self.by_code.get(code)
            count = audience.spectators if audience else 0
            reported, at = self._reported.get(code, (0, 0.0))
            if count != reported or (count and time.monotonic() - at > RENEW):
                await live.report(self._core.store, code, count)
                self._reported[code] = count, time.monotonic()
            elif not count:
                self.watched.discard(code)
                self._reported.pop(code, None)

    def _announce_new_times(self) -> None:
        for audience in list(self.by_code.values()):
            if not audience.table.race.ended:
                audience.race_changed(audience.table.race)
