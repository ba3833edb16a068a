"""The Vegas running total of a player's solo games."""

from samedeal_protocol.games import MODES
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races, totals
from samedeal_server.races.store.totals import Total
from samedeal_server.store.store import Store


class RunningTotals:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: str) -> int:
        return await self._worth(await totals.load(self._store, player) or Total())

    async def keep_count(self, change: RaceChange) -> None:
        race = change.race
        dealt, over = change.reached("running"), change.reached("over")
        if not (race.solo and MODES[race.mode].dollars and (dealt or over)):
            return
        (entrant,) = race.entrants
        if (total := await totals.load(self._store, entrant.id, change.commit)) is None:
            return
        if dealt and race.settings.running_total:
            change.race = race.but(carried=await self._worth(total))
            total = total.but(games=(*total.games, race.code))
        elif dealt:
            total = total.but(settled=0, games=())
        if entrant.result and race.code in total.games:
            others = tuple(code for code in total.games if code != race.code)
            total = total.but(settled=total.settled + entrant.result.score, games=others)
        totals.save(change.commit, entrant.id, total)

    async def _worth(self, total: Total) -> int:
        worth = total.settled
        for race in await races.load_many(self._store, list(total.games)):
            worth += Table(race, await races.load_journal(self._store, race.code)).seats[0].score
        return worth
