"""Requests about challenges and the daily deal."""

from contextlib import suppress

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.challenges import Challenge
from samedeal_protocol.events.players import Ok
from samedeal_protocol.excerpts import DEFAULT_WINDOW, Window
from samedeal_protocol.requests import challenges as ask
from samedeal_protocol.requests.solving import PlayDaily
from samedeal_server.challenges.api.feed import ChallengeFeed, ChallengeViewer
from samedeal_server.challenges.commands.pictures import ChallengeLook
from samedeal_server.challenges.feature import ChallengeFeature
from samedeal_server.challenges.store import challenges as stored
from samedeal_server.net.connection import Connection
from samedeal_server.net.limits import Allowance
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.following import RaceFollowing
from samedeal_server.races.rules.state import RaceState

MADE_AN_HOUR = 60


class ChallengeRequests:
    def __init__(self, net: Net, challenges: ChallengeFeature, following: RaceFollowing) -> None:
        self._challenges, self._following = challenges, following
        self._runtime, self._limits = net.runtime, net.limits
        self._made: Allowance[str] = net.limits.allowance(
            MADE_AN_HOUR, 3600, "you have made a great many challenges; wait a minute"
        )
        on = net.requests.on
        on(ask.CreateChallenge, self.create)
        on(ask.LobbyToChallenge, self.from_lobby)
        on(ask.ChallengeBack, self.back)
        on(ask.PlayChallenge, self.play)
        on(PlayDaily, self.play_daily)
        on(ask.PractiseChallenge, self.practise)
        on(ask.CloseChallenge, self.close)
        on(ask.WatchChallenge, self.watch)
        on(ask.WatchDaily, self.watch_daily)
        on(ask.UnwatchChallenge, self.unwatch)
        on(ask.GetGhosts, self.ghosts)
        on(ask.ListChallenges, self.news)

    async def create(self, caller: Connection, request: ask.CreateChallenge) -> Challenge:
        self._made.spend(caller.player_id)
        code = await self._challenges.making.create(caller.player_id, request)
        return await self._picture(caller, code)

    async def from_lobby(self, caller: Connection, request: ask.LobbyToChallenge) -> Challenge:
        self._made.spend(caller.player_id)
        code = await self._challenges.making.from_lobby(caller.player_id, request)
        return await self._picture(caller, code)

    async def back(self, caller: Connection, request: ask.ChallengeBack) -> Challenge:
        self._made.spend(caller.player_id)
        code = await self._challenges.making.back(caller.player_id, request.challenge)
        return await self._picture(caller, code)

    async def play(self, caller: Connection, request: ask.PlayChallenge) -> Picture:
        race = await self._challenges.attempts.play(caller.player, request.challenge)
        return await self._following.seated(caller, race)

    async def play_daily(self, caller: Connection, request: PlayDaily) -> Picture:
        race = await self._challenges.attempts.play_daily(caller.player, request)
        return await self._following.seated(caller, race)

    async def practise(self, caller: Connection, request: ask.PractiseChallenge) -> Picture:
        race = await self._challenges.attempts.practise(caller.player, request.challenge)
        return await self._following.seated(caller, race)

    async def close(self, caller: Connection, request: ask.CloseChallenge) -> Challenge:
        await self._challenges.closing.close(caller.player_id, request.challenge)
        return await self._picture(caller, request.challenge)

    async def watch(self, caller: Connection, request: ask.WatchChallenge) -> Challenge:
        return await self._watch(caller, request.challenge, request.window or DEFAULT_WINDOW)

    async def watch_daily(self, caller: Connection, request: ask.WatchDaily) -> Challenge:
        code = await self._challenges.daily.find(request.mode, request.day)
        return await self._watch(caller, code, DEFAULT_WINDOW)

    async def unwatch(self, caller: Connection, request: ask.UnwatchChallenge) -> Ok:
        """The caller's next list has none of what they saw here as news."""
        feed = caller.feed(ChallengeFeed, request.challenge)
        viewer = feed.viewers.pop(caller, None) if feed else None
        caller.unfollow(ChallengeFeed, request.challenge)
        if feed and viewer:
            await feed.note_seen(viewer)
        return Ok()

    async def ghosts(self, caller: Connection, request: ask.GetGhosts) -> bytes:
        charge = self._limits.costly(caller.address, me := caller.player_id)
        ghosts = await self._challenges.pictures.ghosts(request.challenge, me, request.players)
        charge(len(json := ghosts.encode()))
        return json

    async def news(self, caller: Connection, request: ask.ListChallenges) -> bytes:
        charge = self._limits.costly(caller.address, caller.player_id)
        json = (await self._challenges.lists.of(caller.player_id, request.days)).encode()
        charge(len(json))
        return json

    async def ghosts_beside(self, connection: Connection, race: RaceState) -> Picture | None:
        """On protocol 1 the daily deal is as it was."""
        if race.challenge is None or race.ended or not race.entrant(connection.player_id):
            return None
        if race.day and connection.protocol == 1:
            return None
        try:
            return Picture(await self._challenges.pictures.ghosts_beside(race))
        except Refusal as refusal:
            # A practice game can outlast its challenge.
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
            return None

    async def traits(self, code: str) -> dict[str, str]:
        return {"mode": (await stored.load(self._runtime.store, code)).mode}

    async def _picture(self, caller: Connection, code: str) -> Challenge:
        feed = caller.feed(ChallengeFeed, code)
        viewer = feed.viewers.get(caller) if feed else None
        look = viewer.look if viewer else ChallengeLook(caller.player_id)
        return (await self._challenges.pictures.challenge(code, look))[0]

    async def _watch(self, caller: Connection, code: str, window: Window) -> Challenge:
        challenges, me = self._challenges, caller.player_id
        caller.require_room_for(ChallengeFeed, code)
        charge = self._limits.costly(caller.address, me)
        look = await challenges.pictures.look(code, me, window, charge)
        picture, seen = await challenges.pictures.challenge(code, look)
        heard = await challenges.cache.open(code)
        if not isinstance(feed := heard.listener, ChallengeFeed):
            feed = ChallengeFeed(self._runtime.background, challenges, heard, code)
        # A change may have come since the picture was read, so it is read once more.
        viewer = feed.add(caller, ChallengeViewer(look, picture, seen, changes=-1))
        caller.afterwards(feed.wake)
        with suppress(Refusal):
            await feed.note_seen(viewer)
        return picture
