"""Requests that make, fill and play a race."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.races import Board
from samedeal_protocol.requests import races as ask
from samedeal_protocol.requests.watching import SetListed
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture, reply_frame
from samedeal_server.races.api.feed import RaceFeed
from samedeal_server.races.api.following import RaceFollowing
from samedeal_server.races.commands.house_bots import house_bot
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules import lobby, skipping
from samedeal_server.races.rules.sight import board_of, own_board_json
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.races.rules.waiting import delay_of

Rule: TypeAlias = Callable[[RaceState, str, int], RaceState]
"""From a race, the caller's id and the time to the next race."""


class PlayingRequests:
    def __init__(self, net: Net, races: RaceFeature, following: RaceFollowing) -> None:
        self._races, self._lobbies, self._following = races, races.lobbies, following
        self._requests = net.requests
        on = net.requests.on
        on(ask.Create, self.create)
        on(ask.Join, self.join)
        on(ask.Rematch, self.rematch)
        on(ask.Replay, self.play_again)
        on(ask.Ready, self.ready)
        on(ask.Start, self.start)
        on(ask.AddBot, self.add_bot)
        on(ask.RemovePlayer, self.remove_player)
        on(SetListed, self.set_listed)
        on(ask.Leave, self.leave)
        on(ask.Play, self.play)
        net.requests.shortcuts[ask.Play] = self.play_at_once
        races.move_writer.pause = net.requests.gather

    async def create(self, caller: Connection, request: ask.Create) -> Picture:
        race = await self._lobbies.create(caller.player, request)
        return await self._following.seated(caller, race)

    async def join(self, caller: Connection, request: ask.Join) -> Picture:
        race = await self._lobbies.join(caller.player, request.race)
        return await self._following.seated(caller, race)

    async def rematch(self, caller: Connection, request: ask.Rematch) -> Picture:
        race = await self._lobbies.rematch(caller.player, request.race)
        return await self._following.seated(caller, race)

    async def play_again(self, caller: Connection, request: ask.Replay) -> Picture:
        race = await self._lobbies.play_again(caller.player, request)
        return await self._following.seated(caller, race)

    async def ready(self, caller: Connection, request: ask.Ready) -> Picture:
        return await self._change(
            caller, request, lambda race, me, now: lobby.set_ready(race, me, request.ready, now)
        )

    async def start(self, caller: Connection, request: ask.Start) -> Picture:
        return await self._change(caller, request, lobby.start)

    async def add_bot(self, caller: Connection, request: ask.AddBot) -> Picture:
        bot = house_bot(request.strength)
        return await self._change(
            caller, request, lambda race, me, now: lobby.add_bot(race, me, bot, now)
        )

    async def remove_player(self, caller: Connection, request: ask.RemovePlayer) -> Picture:
        return await self._change(
            caller, request, lambda race, me, now: lobby.remove(race, me, request.player, now)
        )

    async def set_listed(self, caller: Connection, request: SetListed) -> Picture:
        return await self._change(
            caller, request, lambda race, me, _: lobby.set_listed(race, me, request.listed)
        )

    async def leave(self, caller: Connection, request: ask.Leave) -> Picture:
        """A player who leaves a race that has begun keeps their place in it, and sees it out."""
        races, code, player = self._races, request.race, caller.player_id
        race = await self._apply(code, player, lobby.leave)
        cached = await races.cache.open(code)
        had_stopped = not cached.table.is_playing(player)
        await races.moves.leave(cached, player)
        if not race.entrant(player):
            caller.unfollow(RaceFeed, code)
        elif had_stopped and skipping.can_skip(cached.table):
            await races.bots.skip_to_result(code)
            await cached.confirm(player)
        elif race.dealt and not any(map(cached.table.is_playing, cached.table.players)):
            # Closing it now lets the reply carry the result.
            await races.writer.catch_up(code)
            await cached.confirm(player)
        return self._following.picture(caller, cached)

    def play_at_once(self, caller: Connection, request: ask.Play) -> bool:
        """The usual move: one that the cached seat accepts. Any other is left to `play`."""
        if (feed := caller.feed(RaceFeed, request.race)) is None:
            return False
        table = feed.table
        try:
            delay = delay_of(trip) if (trip := caller.socket.round_trip) else 0
            step = table.attempt(caller.player_id, request.seq, request.move, request.after, delay)
        except Refusal:
            return False
        if step is None:
            return False
        line, game = step
        then = partial(self._answer_move, caller, request, table, line.seat)
        self._races.moves.store(feed.cached, line, game, caller, then)
        return True

    async def play(self, caller: Connection, request: ask.Play) -> Board:
        races, feed = self._races, caller.feed(RaceFeed, request.race)
        cached = feed.cached if feed else await races.cache.open(request.race)
        move, delay = (request.seq, request.move), delay_of(caller.socket.round_trip)
        seat = await races.moves.play(cached, caller.player_id, *move, caller, request.after, delay)
        if feed is None:
            self._following.follow(caller, await races.cache.open(request.race))
        return board_of(cached.table, seat, "own")

    def _answer_move(
        self,
        caller: Connection,
        request: ask.Play,
        table: Table,
        seat: int,
        stored: bool | Exception,
    ) -> None:
        if stored is True:
            board = own_board_json(table, table.seats[seat])
            caller.answered(reply_frame(board.encode(), request.id))
        elif stored is False:
            self._requests.handle(caller, request)
        else:
            self._requests.refuse(caller, stored, request.id)

    async def _apply(self, code: str, player: str, rule: Rule) -> RaceState:
        def command(race: RaceState, now: int) -> RaceState:
            return rule(race, player, now)

        await self._races.offers.review(code, player, command)
        return await self._races.writer.change(code, command)

    async def _change(self, caller: Connection, request: ask.AboutRace, rule: Rule) -> Picture:
        """Apply a rule to the race, which the caller then follows."""
        race = await self._apply(request.race, caller.player_id, rule)
        feed = caller.feed(RaceFeed, race.code)
        if feed and feed.table.race.version >= race.version:
            return feed.race_for(caller)
        return await self._following.seated(caller, race)
