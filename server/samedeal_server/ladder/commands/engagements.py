"""Nobody is in two rated races at once."""

from collections.abc import Callable, Sequence

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.ladder.rules.counting import may_be_rated
from samedeal_server.ladder.store import queue
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races, seats
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


async def end_waits(change: RaceChange) -> None:
    """A seat in a tournament's race ends its player's wait for a quick match."""
    if change.race.kind != "tournament" or change.race.ended:
        return
    seated = {entrant.id for entrant in change.before.entrants} if change.before else set()
    if new := [e.id for e in change.race.entrants if e.id not in seated and not e.strength]:
        queue.remove(change.commit, *new)


class Engagements:
    def __init__(self, store: Store, cache: RaceCache) -> None:
        self._store, self._cache = store, cache

    async def tournament_race(self, commit: Commit, player: str) -> str | None:
        """The one that they are playing. The commit fails if they are given a seat meanwhile."""
        key = seats.races_key(player)
        commit.expect(await self._store.call("SCARD", key), "SCARD", key)
        return (await self._playing([player], lambda race: race.kind == "tournament")).get(player)

    async def in_rated_races(self, players: Sequence[str]) -> set[str]:
        return set(await self._playing(players, may_be_rated))

    async def is_playing(self, player: str, code: str | None) -> bool:
        if code is None:
            return False
        try:
            cached = await self._cache.current(code, player)
        except Refusal as refusal:
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
            return False
        return cached.table.is_playing(player)

    async def _playing(
        self, players: Sequence[str], matters: Callable[[RaceState], bool]
    ) -> dict[str, str]:
        """By player, a race that matters and that they have yet to stop in."""
        seated = await seats.open_races(self._store, list(players))
        found = await races.load_many(self._store, sorted({c for codes in seated for c in codes}))
        mattering = {race.code for race in found if matters(race)}
        return {
            player: code
            for player, codes in zip(players, seated, strict=True)
            for code in mattering.intersection(codes)
            if await self.is_playing(player, code)
        }
