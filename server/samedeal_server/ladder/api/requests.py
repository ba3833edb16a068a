"""Requests for quick matches, leaderboards and profiles."""

from samedeal_protocol.events.ladder import Leaderboard, Profile, Queued, Unqueued
from samedeal_protocol.events.players import Ok
from samedeal_protocol.requests import ladder as ask
from samedeal_server.ladder.api.leaderboard_feed import LeaderboardFeed, OpenPage
from samedeal_server.ladder.api.queue_feed import QueueFeed
from samedeal_server.ladder.commands.profiles import profile_of
from samedeal_server.ladder.feature import LadderFeature
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.following import RaceFollowing


class LadderRequests:
    def __init__(self, net: Net, ladder: LadderFeature, following: RaceFollowing) -> None:
        self._runtime, self._following = net.runtime, following
        self._quick_match, self._leaderboards = ladder.quick_match, ladder.leaderboards
        self._waiting = QueueFeed(net.runtime, ladder)
        self._pages = LeaderboardFeed(net.runtime, ladder.leaderboards)
        on = net.requests.on
        on(ask.Queue, self.queue)
        on(ask.Unqueue, self.unqueue)
        on(ask.AcceptBot, self.accept_bot)
        on(ask.AcceptRun, self.accept_run)
        on(ask.GetLeaderboard, self.leaderboard)
        on(ask.UnwatchLeaderboard, self.unwatch_leaderboard)
        on(ask.GetProfile, self.profile)

    async def queue(self, caller: Connection, request: ask.Queue) -> Queued:
        queueing = await self._quick_match.enter(caller.player, request, caller.number)
        queued = self._waiting.admit(caller, queueing)
        if code := queued.race:
            spawn = self._runtime.background.spawn
            caller.afterwards(lambda: spawn(self._following.summon(caller, code)))
        return queued

    async def unqueue(self, caller: Connection, request: ask.Unqueue) -> Unqueued:
        race = await self._quick_match.leave(caller.player_id)
        self._waiting.dismiss(caller)
        return Unqueued(race=race)

    async def accept_bot(self, caller: Connection, request: ask.AcceptBot) -> Picture:
        race = await self._quick_match.race_a_bot(caller.player_id, request.strength)
        self._waiting.dismiss(caller)
        return await self._following.seated(caller, race)

    async def accept_run(self, caller: Connection, request: ask.AcceptRun) -> Picture:
        race = await self._quick_match.race_a_run(caller.player)
        self._waiting.dismiss(caller)
        return await self._following.seated(caller, race)

    async def leaderboard(self, caller: Connection, request: ask.GetLeaderboard) -> Leaderboard:
        if request.live:
            caller.require_room_for(LeaderboardFeed)
        page = await self._leaderboards.page(request, caller.player_id)
        if request.live:
            self._pages.add(caller, OpenPage(request, page))
            self._pages.wake()
        return page

    async def unwatch_leaderboard(self, caller: Connection, request: ask.UnwatchLeaderboard) -> Ok:
        caller.unfollow(LeaderboardFeed)
        return Ok()

    async def profile(self, caller: Connection, request: ask.GetProfile) -> Profile:
        player = caller.player_id if request.player is None else request.player
        return await profile_of(self._runtime.store, player, request.races)
