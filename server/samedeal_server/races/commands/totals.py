"""The Vegas running total of a player's solo games.

A board shows its own score plus what its race has `carried`, so that a move needs no sum. With
several games open, each carries the others, and is rewritten here when they have changed.
"""

from contextlib import suppress
from functools import partial

from samedeal_protocol.games import MODES
from samedeal_server.races.commands.cache import CachedRace
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races, totals
from samedeal_server.races.store.totals import Total
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import Full
from samedeal_server.store.store import Store


class RunningTotals:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: str) -> int:
        """The total, which each of the player's open games then shows too."""
        with suppress(Full):
            return await self._store.transact(partial(self._recount, player))
        return await self._recount(player, Commit())

    async def freshen(self, cached: CachedRace, player: str) -> None:
        """Before a player is shown a game that they have come back to."""
        table = cached.table
        if table.carried is not None and table.is_playing(player) and await self.spread(player):
            await cached.confirm(player)

    async def spread(self, player: str) -> bool:
        """Have each open game show the others' present scores. False if there are no others."""
        total = await totals.load(self._store, player)
        if several := total is not None and len(total.games) > 1:
            await self.of(player)
        return several

    async def keep_count(self, change: RaceChange) -> None:
        race, commit = change.race, change.commit
        dealt, over = change.reached("running"), change.reached("over")
        if not (race.solo and MODES[race.mode].dollars and (dealt or over)):
            return
        if race.kind == "challenge" or race.is_trial:
            # An attempt has one seat, but it is a race.
            return
        (entrant,) = race.entrants
        if (total := await totals.load(self._store, entrant.id, commit)) is None:
            return
        others = tuple(code for code in total.games if code != race.code)
        if dealt and not race.settings.running_total:
            for other in await races.load_many(self._store, list(others)):
                _carry(commit, other, None)
            totals.save(commit, entrant.id, total.but(settled=0, games=()))
        elif dealt or race.code in total.games:
            score = entrant.result.score if entrant.result else Table(race).seats[0].score
            whole = await self._share(commit, total.settled + score, others)
            change.race = race.but(carried=whole - score)
            if entrant.result:
                total = total.but(settled=total.settled + score, games=others)
            else:
                total = total.but(games=(*others, race.code))
            totals.save(commit, entrant.id, total)

    async def _recount(self, player: str, commit: Commit) -> int:
        total = await totals.load(self._store, player, commit) or Total()
        return await self._share(commit, total.settled, total.games)

    async def _share(self, commit: Commit, rest: int, codes: tuple[str, ...]) -> int:
        """Add these open games' scores to the rest, and have each of them show the sum."""
        games = await races.load_many(self._store, list(codes))
        scores = [
            Table(game, await races.load_journal(self._store, game.code)).seats[0].score
            for game in games
        ]
        whole = rest + sum(scores)
        for game, score in zip(games, scores, strict=True):
            _carry(commit, game, whole - score)
        return whole


def _carry(commit: Commit, game: RaceState, carried: int | None) -> None:
    """No phase, timer or effect depends on this, so it need not go through the writer."""
    if carried != game.carried:
        races.save(commit, game, game.but(carried=carried, version=game.version + 1), None)
