"""The leaderboard pages that this node's connections keep open."""

from dataclasses import dataclass

from samedeal_protocol.events.ladder import Leaderboard
from samedeal_protocol.requests.ladder import GetLeaderboard
from samedeal_server.ladder.commands.leaderboards import Leaderboards, Rows
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.ladder.store import leaderboards
from samedeal_server.net.fanout import Feed
from samedeal_server.net.picture import Picture
from samedeal_server.runtime.runtime import Runtime


@dataclass
class OpenPage:
    request: GetLeaderboard
    shown: Leaderboard
    revision: tuple[LeaderboardId, int] | None = None


class LeaderboardFeed(Feed[OpenPage]):
    """Asks the store what has changed, so no news can be missed and a busy board costs no more."""

    pace = 0.5

    def __init__(self, runtime: Runtime, pages: Leaderboards) -> None:
        super().__init__(runtime.background)
        self._store, self._pages = runtime.store, pages

    async def _send_pass(self) -> None:
        self.wake()
        ids = [self._pages.leaderboard_for(page.request) for page in self.viewers.values()]
        revisions = await leaderboards.revisions(self._store, ids)
        rows: Rows = {}
        async for connection, page in self._each():
            id = self._pages.leaderboard_for(page.request)
            if id in revisions and page.revision != (revision := (id, revisions[id])):
                fresh = await self._pages.page(page.request, connection.player_id, rows)
                if fresh != page.shown and self.viewers.get(connection) is page:
                    connection.show("leaderboard", Picture(fresh))
                page.shown, page.revision = fresh, revision
