"""Requests of spectators, and a finished race's record and replay."""

from hmac import compare_digest

from samedeal_protocol.codes import read_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Ok
from samedeal_protocol.events.races import Dealt
from samedeal_protocol.events.watching import LiveRaces
from samedeal_protocol.excerpts import DEFAULT_WINDOW
from samedeal_protocol.requests import watching as ask
from samedeal_protocol.requests.races import GetDeal, GetRecord
from samedeal_server.net.connection import Connection
from samedeal_server.net.http import PASTED_END, HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.players.rules import digest
from samedeal_server.races.api.delayed_feed import DelayedFeed
from samedeal_server.races.api.feed import RaceFeed
from samedeal_server.races.api.following import RaceFollowing
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules.replay import progress_of


class WatchingRequests:
    def __init__(self, net: Net, races: RaceFeature, following: RaceFollowing) -> None:
        self._races, self._following = races, following
        self._limits, self._store = net.limits, net.runtime.store
        on = net.requests.on
        on(ask.Watch, self.watch)
        on(ask.Unwatch, self.unwatch)
        on(ask.ListRaces, self.live_races)
        on(ask.GetProgress, self.progress)
        on(ask.GetFrames, self.frames)
        on(GetRecord, self.record)
        on(GetDeal, self.deal)
        net.routes.add(r"/r/(?P<code>[^/]{1,64})/record\.json" + PASTED_END, self.download)
        net.routes.add(r"/r/(?P<code>[^/]{1,64})/frames/(?P<player>\w{1,64})\.json", self.replay)

    async def watch(self, caller: Connection, request: ask.Watch) -> Picture:
        code = await self._races.lobbies.newest(request.race) if request.newest else request.race
        caller.require_room_for(DelayedFeed if caller.feed(DelayedFeed, code) else RaceFeed, code)
        now = 0 if request.key is None else await self._store.now()
        race = (await self._races.cache.open(code)).table.race
        prelude = await self._following.prelude(caller, race)
        cached = await self._races.cache.current(code, caller.player_id)
        await self._races.totals.freshen(cached, caller.player_id)
        caster = cached.table.race.caster or ""
        if request.key is not None and not compare_digest(digest(request.key), caster):
            raise Refusal(ErrorCode.NOT_ALLOWED, "that is not this race's caster key")
        key = None if request.key is None else caster
        feed = self._following.spectate(caller, cached, key, now)
        if viewer := feed.viewers.get(caller):
            viewer.picks, viewer.caster = request.players, key
            viewer.window = request.window or DEFAULT_WINDOW
            # What was spent on earlier pages must not hold back this one's news.
            viewer.rations = None
            caller.afterwards(lambda: feed.introduce(viewer, prelude, scores=True))
        return feed.race_for(caller)

    async def unwatch(self, caller: Connection, request: ask.Unwatch) -> Ok:
        caller.unfollow(RaceFeed, request.race)
        caller.unfollow(DelayedFeed, request.race)
        return Ok()

    async def live_races(self, caller: Connection, request: ask.ListRaces) -> LiveRaces:
        return await self._races.listings.live(request.limit, recent=bool(request.recent))

    async def progress(self, caller: Connection, request: ask.GetProgress) -> bytes:
        me = caller.player_id
        charge = self._limits.costly(caller.address, me)
        table = (await self._races.cache.current(request.race, me)).table
        if delayed := caller.feed(DelayedFeed, request.race):
            table = delayed.table
        json = progress_of(table, me, request.players, self._store.clock.now()).encode()
        charge(len(json))
        return json

    async def deal(self, caller: Connection, request: GetDeal) -> Dealt:
        require_caught_up(caller, request.race)
        return await self._races.records.deal(request.race)

    async def frames(self, caller: Connection, request: ask.GetFrames) -> bytes:
        require_caught_up(caller, request.race)
        charge = self._limits.costly(caller.address, caller.player_id)
        replay = await self._races.records.replay(request.race, request.player, charge)
        charge(len(page := replay.page(request.offset)))
        return page

    async def record(self, caller: Connection, request: GetRecord) -> bytes:
        require_caught_up(caller, request.race)
        charge = self._limits.costly(caller.address, caller.player_id)
        record = await self._races.records.record(request.race, charge)
        charge(len(record.body))
        return record.body

    async def download(self, request: HttpRequest) -> HttpResponse:
        code = read_code(request.parts["code"])
        saved_as = {"Content-Disposition": f'attachment; filename="samedeal-{code}.json"'}
        charge = self._limits.costly(request.address)
        with self._limits.guessing(request.address):
            record = await self._races.records.record(code, charge)
            response = HttpResponse.of(record, request, saved_as)
        charge(response.size)
        return response

    async def replay(self, request: HttpRequest) -> HttpResponse:
        code, player = read_code(request.parts["code"]), request.parts["player"]
        charge = self._limits.costly(request.address)
        with self._limits.guessing(request.address):
            replay = await self._races.records.replay(code, player, charge)
            response = HttpResponse.of(replay, request, {})
        charge(response.size)
        return response


def require_caught_up(caller: Connection, code: str) -> None:
    """For a caster behind a delay, a race is over only once they have been shown its end."""
    if (delayed := caller.feed(DelayedFeed, code)) and not delayed.ended:
        raise Refusal(ErrorCode.WRONG_PHASE, "this race is not over yet")
