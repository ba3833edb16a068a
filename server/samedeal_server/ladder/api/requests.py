"""Quick match, ratings and leaderboards."""

from samedeal_protocol.events.ladder import Leaderboard, Profile, Queued, Unqueued
from samedeal_protocol.events.players import Ok
from samedeal_protocol.requests import ladder as ask
from samedeal_server.ladder.api import leaderboard_feed as live_boards
from samedeal_server.ladder.api.queue_feed import WaitingRoom
from samedeal_server.ladder.commands.leaderboards import Leaderboards
from samedeal_server.ladder.commands.profiles import profile_of
from samedeal_server.ladder.commands.quick_match import QuickMatch
from samedeal_server.ladder.commands.results import Results
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Node
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.playing import seated


def install(node: Node) -> None:
    core, ladder, on = node.core, Ladder(node), node.requests.on
    core.desk.effects.append(Results(core.store).count)
    core.accounts.after_update.append(ladder.boards.relabel)
    core.background.every(0.5, ladder.waiting_room.attend)
    core.background.every(0.5, ladder.live.refresh)
    on(ask.Queue, ladder.queue)
    on(ask.Unqueue, ladder.unqueue)
    on(ask.AcceptBot, ladder.accept_bot)
    on(ask.GetLeaderboard, ladder.leaderboard)
    on(ask.UnwatchLeaderboard, ladder.unwatch_leaderboard)
    on(ask.GetProfile, ladder.profile)


class Ladder:
    def __init__(self, node: Node) -> None:
        self._node, self._core = node, node.core
        self._quick = QuickMatch(node.core)
        self.waiting_room = WaitingRoom(node.core, self._quick)
        self.boards = Leaderboards(node.core.store)
        self.live = live_boards.LiveBoards(node.core.store, self.boards)

    async def queue(self, caller: Connection, request: ask.Queue) -> Queued:
        entered = await self._quick.enter(caller.player, request, caller.number)
        queued = self.waiting_room.admit(caller, entered)
        if code := queued.race:
            spawn, summon = self._core.background.spawn, self._node.audiences.summon
            caller.afterwards(lambda: spawn(summon(caller, code)))
        return queued

    async def unqueue(self, caller: Connection, request: ask.Unqueue) -> Unqueued:
        race = await self._quick.leave(caller.player.id)
        self.waiting_room.dismiss(caller)
        return Unqueued(race=race)

    async def accept_bot(self, caller: Connection, request: ask.AcceptBot) -> Picture:
        code = await self._quick.race_a_bot(caller.player.id, request.strength)
        self.waiting_room.dismiss(caller)
        return await seated(self._node, caller, (await self._core.rooms.open(code)).table.race)

    async def leaderboard(self, caller: Connection, request: ask.GetLeaderboard) -> Leaderboard:
        if request.live:
            caller.require_room_for(live_boards.KEY)
        page = await self.boards.page(request, caller.player.id)
        if request.live:
            self.live.open(caller, request, page)
        return page

    async def unwatch_leaderboard(self, caller: Connection, request: ask.UnwatchLeaderboard) -> Ok:
        caller.unfollow(live_boards.KEY)
        return Ok()

    async def profile(self, caller: Connection, request: ask.GetProfile) -> Profile:
        player = caller.player.id if request.player is None else request.player
        return await profile_of(self._core.store, player, request.races)
