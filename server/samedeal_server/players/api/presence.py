"""The players connected to this node, and news that must reach one wherever they are."""

from websockets.frames import CloseCode

from samedeal_protocol.events.players import PlayerChanged
from samedeal_server.app import Core
from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture
from samedeal_server.players import store as players
from samedeal_server.races.api.following import Audiences
from samedeal_server.races.store import races

AT_A_TIME = 500


class Roster:
    def __init__(self, core: Core, audiences: Audiences) -> None:
        self.by_player: dict[str, list[Connection]] = {}
        self._core, self._audiences = core, audiences
        self._behind = False
        core.news.listen(players.CHANNEL, self._hear)
        core.news.after_gap.append(self._fall_behind)

    def add(self, connection: Connection) -> None:
        if connection.open:
            self.by_player.setdefault(connection.player.id, []).append(connection)

    def remove(self, connection: Connection) -> None:
        others = self.by_player.get(connection.player.id, [])
        if connection in others:
            others.remove(connection)
            if not others:
                del self.by_player[connection.player.id]

    async def catch_up(self) -> None:
        """After a gap in the news, find the bans and the seats that it would have told of."""
        if not self._behind or not self._core.healthy:
            return
        self._behind = False
        try:
            everyone = list(self.by_player)
            for start in range(0, len(everyone), AT_A_TIME):
                await self._review(everyone[start : start + AT_A_TIME])
        except Exception:
            self._behind = True
            raise

    def _fall_behind(self) -> None:
        self._behind = True

    def _hear(self, news: str) -> None:
        kind, player, subject = news.split(" ", 2)
        if player not in self.by_player:
            return
        if kind == "seated":
            self._core.background.spawn(self._summon(player, subject))
        elif kind == "renamed":
            self._core.background.spawn(self._rename(player))
        elif kind == "banned":
            self._expel(player)

    async def _review(self, ids: list[str]) -> None:
        store = self._core.store
        for player in await players.barred(store, ids):
            self._expel(player)
        for player, codes in zip(ids, await players.open_races(store, ids), strict=True):
            connections = self.by_player.get(player, [])
            missed = [c for c in codes if any(f"race:{c}" not in n.following for n in connections)]
            for race in await races.load_many(store, missed):
                if race.kind in ("quick", "tournament"):
                    await self._summon(player, race.code)

    async def _summon(self, player: str, code: str) -> None:
        try:
            for connection in list(self.by_player.get(player, [])):
                await self._audiences.summon(connection, code)
        except Exception:
            self._behind = True
            raise

    async def _rename(self, id: str) -> None:
        for player in (await players.load_many(self._core.store, [id])).values():
            picture = Picture(PlayerChanged(player=player))
            for connection in self.by_player.get(id, []):
                if connection.player != player:
                    connection.player = player
                    connection.show("player", picture)

    def _expel(self, player: str) -> None:
        for connection in list(self.by_player.get(player, [])):
            connection.link.close(CloseCode.POLICY_VIOLATION, "this player has been removed")
