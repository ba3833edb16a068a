"""Pages of the leaderboards, with the names that players have now."""

from datetime import date
from functools import partial

from samedeal_protocol.events.ladder import Leaderboard, LeaderboardRow
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import MODES
from samedeal_protocol.lookalikes import lookalike_names
from samedeal_protocol.requests.ladder import GetLeaderboard
from samedeal_server.ladder.commands import delisting
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.ladder.store import leaderboards, ratings
from samedeal_server.ladder.store.leaderboards import Place
from samedeal_server.players import store as players
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import day_of

Rows = dict[tuple[LeaderboardId, Place], LeaderboardRow]


class Leaderboards:
    def __init__(self, store: Store, *, fair_play: bool) -> None:
        self._store, self._fair_play = store, fair_play

    def leaderboard_for(self, request: GetLeaderboard) -> LeaderboardId:
        day = date.fromisoformat(request.day) if request.day else day_of(self._store.clock.unix())
        return LeaderboardId.on(day, request.board, request.mode, request.period)

    async def page(
        self, request: GetLeaderboard, reader: str, known: Rows | None = None
    ) -> Leaderboard:
        """`known` keeps the rows that were made for one reader, for the next."""
        board, rows = self.leaderboard_for(request), {} if known is None else known
        while True:
            page = await leaderboards.page(
                self._store, board, reader, request.offset, request.limit, request.around_me
            )
            places = {*page.places, page.own} if page.own else set(page.places)
            if await self._make_rows(board, [p for p in places if (board, p) not in rows], rows):
                break
        shown = _marked({place: rows[board, place] for place in places})
        return Leaderboard(
            board=board.name,
            mode=board.mode,
            period=board.period,
            day=board.first_day.isoformat() if board.first_day else None,
            total=page.total,
            offset=page.offset,
            rows=[shown[place] for place in page.places],
            me=shown[page.own] if page.own else None,
            fair_play=self._fair_play or None,
        )

    async def relabel(self, player: Player, past: bool) -> None:
        """Open pages show a new name, and a bot or a banned player comes off every board."""
        await delisting.settle(self._store, player.id)

    async def rank_settled_first(self) -> None:
        """The first release ordered the rating boards by points alone. This mends that, once."""
        if await self._store.call("EXISTS", leaderboards.SETTLED_FIRST):
            return
        for board in (LeaderboardId("rating", mode) for mode in MODES):
            async for ids in leaderboards.everyone_on(self._store, board):
                await self._store.transact(partial(self._rerank, board, ids))
        await self._store.call("SET", leaderboards.SETTLED_FIRST, 1)

    async def _rerank(self, board: LeaderboardId, ids: list[str], commit: Commit) -> None:
        for id, rating in zip(
            ids, await ratings.load(self._store, board.mode, ids, commit), strict=True
        ):
            if not rating.provisional:
                commit.write("ZADD", leaderboards.leaderboard_key(board), "XX", rating.merit, id)

    async def _make_rows(self, board: LeaderboardId, places: list[Place], rows: Rows) -> bool:
        """False if the page must be read again, because it held somebody who may not be listed.

        Only a process that died half-way through a ban leaves such a row.
        """
        ids = [place.player for place in places]
        fit = await players.in_good_standing(self._store, ids)
        if unfit := [id for id in ids if id not in fit or fit[id].bot]:
            for id in unfit:
                await delisting.settle(self._store, id)
            commit = Commit()
            leaderboards.remove(commit, [board], *unfit)
            await self._store.commit(commit)
            return False
        provisional = set()
        if board.name == "rating":
            found = zip(ids, await ratings.load(self._store, board.mode, ids), strict=True)
            provisional = {id for id, rating in found if rating.provisional}
        for place in places:
            value, time = board.read(place.merit)
            rows[board, place] = LeaderboardRow(
                rank=place.rank,
                player=fit[place.player],
                value=value,
                time=time,
                provisional=place.player in provisional,
            )
        return True


def _marked(rows: dict[Place, LeaderboardRow]) -> dict[Place, LeaderboardRow]:
    """A browser finds exact namesakes by itself, but has no table of look-alikes."""
    alike = lookalike_names(row.player.name for row in rows.values())
    return {
        place: row.model_copy(update={"namesake": True}) if row.player.name in alike else row
        for place, row in rows.items()
    }
