"""A node that dies cannot say that its racers are offline, so the other nodes say it.

Each keeps a roster of its racers in the store. One is taken for dead when another has looked so
many times and found it unrenewed. No clock comes into it, so an outage of the store condemns none.
"""

from collections import Counter
from functools import partial

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.writer import RaceWriter
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import rosters
from samedeal_server.races.store.rosters import RosterRow
from samedeal_server.store.store import Store

LOOKS = 5


class Rosters:
    def __init__(self, store: Store, cache: RaceCache, writer: RaceWriter) -> None:
        self._store, self._cache, self._writer = store, cache, writer
        self._listed: set[RosterRow] | None = set()
        """What the store has of this node's, or None if a write may have been lost."""
        self._looks: Counter[tuple[str, str]] = Counter()
        """How often each other node has been found at its present count of renewals."""

    async def renew(self, racers: set[RosterRow]) -> None:
        listed, self._listed = self._listed, None
        if racers:
            if not await rosters.renew(self._store, listed or set(), racers):
                return
        elif listed is None or listed:
            await rosters.drop(self._store, [self._store.node])
        self._listed = racers

    async def look_for_dead(self) -> None:
        renewals = await rosters.renewals(self._store)
        others = (seen for seen in renewals.items() if seen[0] != self._store.node)
        self._looks = Counter({seen: self._looks[seen] + 1 for seen in others})
        if not (dead := {node for (node, _), looks in self._looks.items() if looks > LOOKS}):
            return
        stranded: dict[str, list[str]] = {}
        for node in dead:
            for code, player in await rosters.only_on(self._store, node, renewals.keys() - dead):
                stranded.setdefault(code, []).append(player)
        for code, players in stranded.items():
            try:
                table = (await self._cache.open(code)).table
                if awaited := [player for player in players if table.would_wait_for(player)]:
                    await self._writer.change(code, partial(_lose_lines, awaited))
            except Refusal as refusal:
                if refusal.code != ErrorCode.NOT_FOUND:
                    raise
        await rosters.drop(self._store, dead)


def _lose_lines(players: list[str], race: RaceState, now: int) -> RaceState:
    for player in players:
        race = phases.lose_line(race, player)
    return race
