"""The players connected to this node, and news that must reach one wherever they are."""

from collections.abc import Awaitable, Callable

from websockets.frames import CloseCode

from samedeal_protocol.events.players import PlayerChanged, Welcome
from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture
from samedeal_server.players import store as players
from samedeal_server.runtime.runtime import Runtime

AT_A_TIME = 500


class Presence:
    def __init__(self, runtime: Runtime) -> None:
        self.by_player: dict[str, list[Connection]] = {}
        self.on_return: list[Callable[[Connection, Welcome], Awaitable[Welcome]]] = []
        """Each adds what its feature has to say to a player who has been here before."""
        self.on_news: dict[str, Callable[[str, str], Awaitable[object]]] = {
            players.RENAMED: self._review_one,
            players.BANNED: self._review_one,
            players.SIGNED_OUT: lambda player, _: self._close_signed_out([player]),
        }
        """By the kind that `players.tell` was given. Each takes the player and the subject."""
        self.after_gap: list[Callable[[list[str]], Awaitable[object]]] = [
            self._review,
            self._close_signed_out,
        ]
        """Each finds what news that was missed would have told these players."""
        self.sign_outs = 0
        """How many this node has heard of, for any player."""
        self._runtime = runtime
        self._behind = False
        runtime.news.listen(players.CHANNEL, self._hear)
        runtime.news.after_gap.append(self._fall_behind)

    def connections_of(self, player: str) -> list[Connection]:
        return list(self.by_player.get(player, ()))

    def add(self, connection: Connection) -> None:
        if connection.open:
            self.by_player.setdefault(connection.player_id, []).append(connection)

    def recheck_tokens(self, player: str) -> None:
        self._runtime.background.spawn(self._or_fall_behind(self._close_signed_out([player])))

    def remove(self, connection: Connection) -> None:
        others = self.by_player.get(connection.player_id, [])
        if connection in others:
            others.remove(connection)
            if not others:
                del self.by_player[connection.player_id]

    async def catch_up(self) -> None:
        if not self._behind or not self._runtime.news.healthy:
            return
        self._behind, everyone = False, list(self.by_player)
        for start in range(0, len(everyone), AT_A_TIME):
            for review in self.after_gap:
                await self._or_fall_behind(review(everyone[start : start + AT_A_TIME]))

    def _fall_behind(self) -> None:
        self._behind = True

    async def _or_fall_behind(self, work: Awaitable[object]) -> None:
        try:
            await work
        except Exception:
            self._behind = True
            raise

    def _hear(self, news: str) -> None:
        kind, player, subject = news.split(" ", 2)
        self.sign_outs += kind == players.SIGNED_OUT
        if player in self.by_player and (listener := self.on_news.get(kind)):
            self._runtime.background.spawn(self._or_fall_behind(listener(player, subject)))

    async def _close_signed_out(self, ids: list[str]) -> None:
        connections = [connection for id in ids for connection in self.connections_of(id)]
        held = [(connection.player_id, connection.credential) for connection in connections]
        known = await players.tokens_known(self._runtime.store, held)
        for connection, (_, credential), valid in zip(connections, held, known, strict=True):
            if not valid and connection.credential == credential:
                connection.socket.close(CloseCode.POLICY_VIOLATION, "this device was signed out")

    async def _review_one(self, player: str, _: str) -> None:
        await self._review([player])

    async def _review(self, ids: list[str]) -> None:
        """Send away the banned and the erased, and tell the others of a new name."""
        welcome = await players.in_good_standing(self._runtime.store, ids)
        for id in ids:
            for connection in self.connections_of(id):
                if (player := welcome.get(id)) is None:
                    reason = "this player has been removed"
                    connection.socket.close(CloseCode.POLICY_VIOLATION, reason)
                elif connection.player != player:
                    connection.player = player
                    connection.show("player", Picture(PlayerChanged(player=player)))
