"""The forecast: pushed to the spectators of a running race, and asked for of a finished one.

A node works out one at a time, for all who have the same sight of a race.
"""

import asyncio
import time
from dataclasses import dataclass, field

from samedeal_protocol.events.watching import Forecast
from samedeal_protocol.excerpts import SMALL_FIELD
from samedeal_protocol.requests.watching import GetForecasts
from samedeal_server.coaching.commands.forecasts import Forecaster
from samedeal_server.coaching.rules.forecast import outlooks_of, situation_of
from samedeal_server.net.connection import Connection
from samedeal_server.net.fanout import SLICE
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.feed import RaceFeed, RaceViewer
from samedeal_server.races.api.following import RaceFollowing
from samedeal_server.races.api.watching import require_caught_up
from samedeal_server.races.commands.records import Records
from samedeal_server.races.rules.sight import Sight, sight_of

LOOK_EVERY = 0.5
SMALL_PACE, LARGE_PACE, STILL_PACE = 1.0, 4.0, 5.0
"""Seconds between a race's forecasts: by its size, and while nobody moves but its clock runs."""
REST = 0.02
"""Seconds after a forecast, and at least as long as it took, so half a worker is the most used."""


@dataclass(eq=False)
class Audience:
    """The viewers on this node who have one sight of one race."""

    feed: RaceFeed
    sight: Sight
    viewers: list[RaceViewer] = field(default_factory=list)
    has_spectator: bool = False
    """As against only players who have stopped."""
    forecast: Forecast | None = None
    picture: Picture | None = None
    sent: set[RaceViewer] = field(default_factory=set)
    lines: list[int] = field(default_factory=list)
    """How long each seat's journal was when the newest forecast was begun."""
    begun_at: float = 0.0

    def is_due(self) -> bool:
        pace = SMALL_PACE if len(self.feed.table.seats) <= SMALL_FIELD else LARGE_PACE
        waited = time.monotonic() - self.begun_at
        return waited >= STILL_PACE or (waited >= pace and self.lines != self.lines_now())

    def lines_now(self) -> list[int]:
        return [len(seat.journal) for seat in self.feed.table.seats]

    async def send(self) -> None:
        feed, picture = self.feed, self.picture
        for count, viewer in enumerate([v for v in self.viewers if v not in self.sent], 1):
            if picture is None or picture is not self.picture:
                return
            if count % SLICE == 1 and self._is_ahead():
                self.forecast = self.picture = None
                return
            following = feed.viewers.get(viewer.connection) is viewer
            if following and _sight(feed, viewer) == self.sight:
                self.sent.add(viewer)
                viewer.connection.show(("forecast", feed.code), picture)
            if count % SLICE == 0:
                await asyncio.sleep(0)

    def _is_ahead(self) -> bool:
        """Whether it knows of moves that the boards lack, as when a delay has been made longer."""
        return any(now < then for now, then in zip(self.lines_now(), self.lines, strict=False))


class ForecastApi:
    def __init__(
        self, net: Net, forecaster: Forecaster, records: Records, following: RaceFollowing
    ) -> None:
        self._forecaster, self._records, self._following = forecaster, records, following
        self._limits, self._store = net.limits, net.runtime.store
        self._background = net.runtime.background
        self._audiences: dict[tuple[RaceFeed, Sight], Audience] = {}
        self._working: asyncio.Task[None] | None = None
        net.requests.on(GetForecasts, self.of_replay)
        self._background.every(LOOK_EVERY, self._look)

    async def of_replay(self, caller: Connection, request: GetForecasts) -> bytes:
        require_caught_up(caller, request.race)
        charge = self._limits.costly(caller.address, caller.player_id)
        table = await self._records.public_table(request.race)
        charge(len(json := (await self._forecaster.of_replay(table)).encode()))
        return json

    async def _look(self) -> None:
        found: dict[tuple[RaceFeed, Sight], list[RaceViewer]] = {}
        for feed in self._following.feeds():
            if feed.table.running and len(feed.playing) < len(feed.viewers):
                for viewer in feed.viewers.values():
                    if sight := _sight(feed, viewer):
                        found.setdefault((feed, sight), []).append(viewer)
        self._audiences = {key: self._audiences.get(key) or Audience(*key) for key in found}
        for key, audience in self._audiences.items():
            audience.viewers = viewers = found[key]
            audience.has_spectator = any(not key[0].table.seat_of(v.player) for v in viewers)
            audience.sent.intersection_update(viewers)
            await audience.send()
        if self._audiences and (self._working is None or self._working.done()):
            self._working = self._background.spawn(self._work())

    async def _work(self) -> None:
        while due := [audience for audience in self._audiences.values() if audience.is_due()]:
            audience = min(due, key=lambda each: (not each.has_spectator, each.begun_at))
            audience.begun_at = time.monotonic()
            # A node's own clock runs on through an outage, in which every player would seem idle.
            now = await self._store.now()
            if audience.feed.table.running:
                await self._renew(audience, now)
            await asyncio.sleep(max(REST, time.monotonic() - audience.begun_at))

    async def _renew(self, audience: Audience, now: int) -> None:
        table, lines = audience.feed.table, audience.lines_now()
        elapsed = max(table.last_move, now - (table.race.starts_at or 0))
        situation = situation_of(table, elapsed, fogged=audience.sight == "fog")
        (chances,) = await self._forecaster.foresee([situation])
        rows, audience.lines = outlooks_of(elapsed, table.players, chances).players, lines
        if audience.forecast is None or rows != audience.forecast.players:
            audience.forecast = Forecast(race=table.code, time=elapsed, players=rows)
            audience.picture, audience.sent = Picture(audience.forecast), set()
            await audience.send()


def _sight(feed: RaceFeed, viewer: RaceViewer) -> Sight | None:
    """How a viewer sees the others' boards, if they are to have a forecast.

    A player who has stopped is watching only if they have asked for boards, which a bot has not.
    """
    table = feed.table
    own = table.seat_of(viewer.player)
    if viewer.connection.protocol == 1 or not table.running or (own and not viewer.picks):
        return None
    caster = viewer.caster is not None and viewer.caster == table.race.caster
    rival = next((seat for seat in table.seats if seat is not own), None)
    return sight_of(table, viewer.player, rival, caster=caster) if rival else None
