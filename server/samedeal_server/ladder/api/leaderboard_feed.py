"""The leaderboard pages that this node's connections keep open."""

from dataclasses import dataclass

from samedeal_protocol.events.ladder import Leaderboard
from samedeal_protocol.requests.ladder import GetLeaderboard
from samedeal_server.ladder.commands.leaderboards import Leaderboards, Rows
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.ladder.store import leaderboards
from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture
from samedeal_server.store.store import Store

KEY = "leaderboard"


@dataclass
class _OpenPage:
    request: GetLeaderboard
    shown: Leaderboard
    edition: tuple[LeaderboardId, int] | None = None


class LiveBoards:
    """Asks the store what has changed, so no news can be missed and a busy board costs no more."""

    def __init__(self, store: Store, boards: Leaderboards) -> None:
        self._store, self._boards = store, boards
        self._pages: dict[Connection, _OpenPage] = {}

    def open(self, connection: Connection, request: GetLeaderboard, shown: Leaderboard) -> None:
        self._pages[connection] = _OpenPage(request, shown)
        connection.follow(KEY, self)

    def drop(self, connection: Connection) -> None:
        self._pages.pop(connection, None)

    async def refresh(self) -> None:
        pages = [
            (c, page, self._boards.leaderboard_for(page.request)) for c, page in self._pages.items()
        ]
        if not pages:
            return
        editions = await leaderboards.editions(self._store, (board for _, _, board in pages))
        rows: Rows = {}
        for connection, page, board in pages:
            if page.edition == (edition := (board, editions[board])):
                continue
            fresh = await self._boards.page(page.request, connection.player.id, rows)
            if fresh != page.shown and self._pages.get(connection) is page:
                connection.show(KEY, Picture(fresh))
            page.shown, page.edition = fresh, edition
