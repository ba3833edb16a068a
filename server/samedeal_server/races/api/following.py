"""How connections come to follow races, and how many spectators each race has."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from samedeal_protocol.events.players import Welcome
from samedeal_server.net import protocol1
from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture
from samedeal_server.players.api.presence import Presence
from samedeal_server.races.api.delayed_feed import DelayedFeed
from samedeal_server.races.api.feed import RaceFeed, RaceViewer
from samedeal_server.races.api.lines import Lines
from samedeal_server.races.commands.cache import CachedRace
from samedeal_server.races.commands.offers import EVERY, POLL
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules.sight import is_delayed
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import live, offers, races, seats
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.turnstile import Turnstile

RENEW = live.LEASE / 3000


async def _no_prelude(connection: Connection, race: RaceState) -> None:
    return None


class RaceFollowing:
    def __init__(self, runtime: Runtime, races: RaceFeature, presence: Presence) -> None:
        self.watched: set[str] = set()
        """The races that may have spectators on this node."""
        self.prelude: Callable[[Connection, RaceState], Awaitable[Picture | None]] = _no_prelude
        """What a higher feature has to show a player before their board."""
        self._runtime, self._store, self._presence = runtime, runtime.store, presence
        self._cache, self._totals = races.cache, races.totals
        self.lines = Lines(runtime.background, races)
        self._summons = Turnstile(16)
        self._reported: dict[str, tuple[int, float]] = {}
        self._delayed: WeakValueDictionary[str, DelayedFeed] = WeakValueDictionary()
        """Each lasts as long as a connection follows it."""

    def follow(self, connection: Connection, cached: CachedRace) -> RaceFeed:
        connection.unfollow(DelayedFeed, cached.table.code)
        feed = cached.listener
        if not isinstance(feed, RaceFeed):
            feed = RaceFeed(self._runtime, cached, self.lines.lost, self._place)
        feed.viewer_for(connection)
        return feed

    def spectate(
        self, connection: Connection, cached: CachedRace, key: str | None, now: int = 0
    ) -> RaceFeed:
        """Follow a race as it is, or behind its delay if `key` is the SHA-256 of the caster's.

        `now` is the store's time. Without it, a delayed race waits for its feed's next pass.
        """
        code = cached.table.code
        self.watched.add(code)
        if not is_delayed(cached.table, connection.player_id, key):
            return self.follow(connection, cached)
        connection.unfollow(RaceFeed, code)
        if (feed := self._delayed.get(code)) is None:
            feed = self._delayed[code] = DelayedFeed(
                self._runtime, self._cache, cached, self._place
            )
        feed.catch_up(cached, now)
        feed.viewer_for(connection).caster = key
        feed.wake()
        return feed

    def feeds(self) -> list[RaceFeed]:
        """All on this node. A race with delayed casters has two, each with its own `table`."""
        live = (cached.listener for cached in self._cache.by_code.values())
        return [feed for feed in (*live, *self._delayed.values()) if isinstance(feed, RaceFeed)]

    def _place(self, was: RaceViewer, cached: CachedRace) -> None:
        """Move a caster between the race and its delay, with all that they had asked to see."""
        feed = self.spectate(was.connection, cached, was.caster)
        if viewer := feed.viewers.get(was.connection):
            viewer.picks, viewer.caster, viewer.window = was.picks, was.caster, was.window
            viewer.race_revision = -1
            feed.wake()

    def picture(self, connection: Connection, cached: CachedRace) -> Picture:
        """The race for a connection that does not thereby follow it."""
        if delayed := connection.feed(DelayedFeed, cached.table.code):
            return delayed.race_for(connection)
        if isinstance(cached.listener, RaceFeed):
            return cached.listener.race_for(connection)
        picture = self.follow(connection, cached).race_for(connection)
        connection.unfollow(RaceFeed, cached.table.code)
        return picture

    async def seated(self, caller: Connection, race: RaceState) -> Picture:
        """The reply for a player who has taken or resumed a seat. Their board follows it."""
        prelude = await self.prelude(caller, race)
        cached = await self._cache.open(race.code)
        if race.dealt or cached.table.race.version < race.version:
            cached = await self._cache.current(race.code, caller.player_id)
            await self._totals.freshen(cached, caller.player_id)
        feed = self.follow(caller, cached)
        if viewer := feed.viewers.get(caller):
            caller.afterwards(lambda: feed.introduce(viewer, prelude))
        return feed.race_for(caller)

    async def summon(self, connection: Connection, code: str) -> None:
        """Push a race that the player has been seated in, and all that follows."""
        race = (await self._cache.open(code)).table.race
        await self._summons.wait()
        prelude = await self.prelude(connection, race)
        cached = await self._cache.open(code)
        if connection.protocol == 1 and not protocol1.can_show(await self.traits(code)):
            return
        if connection.open and not connection.feed(RaceFeed, code):
            feed = self.follow(connection, cached)
            feed.introduce(feed.viewers[connection], prelude, race=True)

    async def summon_player(self, player: str, code: str) -> None:
        for connection in self._presence.connections_of(player):
            await self.summon(connection, code)

    async def summon_missing(self, ids: list[str]) -> None:
        """Push these players the races that others seated them in, where they have not heard."""
        for player, codes in zip(ids, await seats.open_races(self._store, ids), strict=True):
            connections = self._presence.connections_of(player)
            missed = [c for c in codes if not all(n.feed(RaceFeed, c) for n in connections)]
            for race in await races.load_many(self._store, missed):
                if race.kind in ("quick", "tournament"):
                    await self.summon_player(player, race.code)

    async def answer_roll_call(self, player: str, code: str) -> None:
        """A line that has died may stay open, so it counts only once it is heard from again."""
        asked_at = time.monotonic()
        sockets = [connection.socket for connection in self._presence.connections_of(player)]
        for socket in sockets:
            if socket.heard_at >= socket.pinged_at:
                socket.ping()
        while time.monotonic() - asked_at < EVERY / 1000:
            await asyncio.sleep(POLL)
            if any(socket.heard_at >= asked_at for socket in sockets):
                await offers.answer(self._store, code, player)
                return

    async def add_to_welcome(self, caller: Connection, welcome: Welcome) -> Welcome:
        (codes,) = await seats.open_races(self._store, [welcome.player.id])
        total = await self._totals.of(welcome.player.id)
        caller.own_codes = tuple(codes)
        return welcome.model_copy(update={"races": sorted(codes), "total": total})

    async def traits(self, code: str) -> dict[str, str]:
        return {"mode": (await self._cache.open(code)).table.race.mode}

    async def count_spectators(self) -> None:
        for code in list(self.watched):
            feed = (cached := self._cache.by_code.get(code)) and cached.listener
            count = feed.spectators if isinstance(feed, RaceFeed) else 0
            count += delayed.spectators if (delayed := self._delayed.get(code)) else 0
            reported, at = self._reported.get(code, (0, 0.0))
            if count != reported or (count and time.monotonic() - at > RENEW):
                await live.report(self._store, code, count)
                self._reported[code] = count, time.monotonic()
            elif not count:
                self.watched.discard(code)
                self._reported.pop(code, None)
