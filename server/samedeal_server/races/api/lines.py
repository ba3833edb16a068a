"""Watching the racers' lines, so that a race waits longer for one who has lost theirs.

A node says that a racer is offline once, when their line closes or goes silent. Any node on which
they are following the race takes it back. `commands/rosters.py` covers a node that dies.
"""

import time
from collections.abc import Callable
from contextlib import suppress

from samedeal_protocol.errors import Refusal
from samedeal_server.net.websocket import WebSocket
from samedeal_server.races.api.feed import RaceFeed, RaceViewer
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store.rosters import RosterRow
from samedeal_server.runtime.background import Background

EVERY = 1.0
LONGEST_SILENCE, LONGEST_WAIT, MEASURE_AFTER = 5.0, 2.5, 30.0
"""Seconds before a silent racer is pinged, for their answer, and before any racer is."""


class Lines:
    def __init__(self, background: Background, races: RaceFeature) -> None:
        self._background, self._cache, self._writer = background, races.cache, races.writer
        self._rosters = races.rosters

    async def check(self) -> None:
        now = time.monotonic()
        for feed in self._running():
            self._check(feed, now)

    async def renew_roster(self) -> None:
        feeds = (feed for feed in self._running() if not feed.table.race.solo)
        await self._rosters.renew(
            {RosterRow(feed.code, v.player) for feed in feeds for v in feed.playing if not v.silent}
        )

    def lost(self, feed: RaceFeed, viewer: RaceViewer) -> None:
        table, player = feed.table, viewer.player
        viewer.silent = True
        if not table.would_wait_for(player):
            return
        if all(other.silent for other in feed.playing if other.player == player):
            self._change(feed.code, lambda race, _: phases.lose_line(race, player))

    def _running(self) -> list[RaceFeed]:
        feeds = (cached.listener for cached in self._cache.by_code.values() if cached.table.running)
        return [feed for feed in feeds if isinstance(feed, RaceFeed)]

    def _check(self, feed: RaceFeed, now: float) -> None:
        race = feed.table.race
        # With a short idle limit the loss has to be known sooner.
        hurry = min(1, race.settings.idle_limit / 4 / LONGEST_SILENCE)
        for viewer in feed.playing:
            socket = viewer.connection.socket
            if socket.heard_at < socket.pinged_at:
                if not viewer.silent and now - socket.pinged_at > LONGEST_WAIT * hurry:
                    self.lost(feed, viewer)
                continue
            viewer.silent = False
            if viewer.player in race.offline:
                self._regain(feed, viewer.player)
            if _due(socket, now, LONGEST_SILENCE * hurry):
                socket.ping()

    def _regain(self, feed: RaceFeed, player: str) -> None:
        last = (feed.table.race.starts_at or 0) + feed.table.last_move
        self._change(feed.code, lambda race, now: phases.regain_line(race, player, last, now))

    def _change(self, code: str, command: Callable[[RaceState, int], RaceState]) -> None:
        async def change() -> None:
            # In an outage the race's clock is standing anyway.
            with suppress(Refusal):
                await self._writer.change(code, command)

        self._background.spawn(change())


def _due(socket: WebSocket, now: float, silence: float) -> bool:
    return now - socket.heard_at > silence or now - socket.pinged_at > MEASURE_AFTER
