"""Examining the games that matter for foresight: one at a time in the cluster, when it is idle."""

from contextlib import suppress
from functools import partial

from samedeal_protocol.errors import Refusal
from samedeal_server.admin.store import cases, unexamined
from samedeal_server.admin.store.cases import StoredCase
from samedeal_server.admin.store.unexamined import Unexamined
from samedeal_server.ladder.commands.results import boards_of
from samedeal_server.ladder.rules import counting
from samedeal_server.ladder.rules.leaderboards import merit_of
from samedeal_server.ladder.store.leaderboards import leaderboard_key
from samedeal_server.players import store as players
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState, Result
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver.foresight import HIGH, examine
from samedeal_server.solver.review import standing
from samedeal_server.store.commit import Commit

TIMER = "foresight"
JOB = 0.05
"""Seconds after which a worker stops, so that a hint can get in."""
TOP = 10
"""The places on a day's board that are examined."""
JUDGED = 400
"""Moves from the start of a game."""


def order(commit: Commit, game: Unexamined, now: int, *, won: bool = False) -> None:
    unexamined.add(commit, game, now, won=won)
    commit.schedule(TIMER, "all", now)


class Foresight:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self._store, self._solver = runtime.store, solver
        self._fair_play = runtime.config.fair_play and not runtime.config.no_rate_limits

    async def choose(self, change: RaceChange) -> None:
        """Assisted games and bots are unlisted, so they are never chosen."""
        race = change.race
        for entrant in race.entrants if self._fair_play and change.reached("over") else ():
            result = entrant.result
            if result and result.unlisted in (None, "held") and await self._matters(race, result):
                game = Unexamined(race=race.code, player=entrant.id)
                order(change.commit, game, change.now, won=result.won)

    async def _matters(self, race: RaceState, result: Result) -> bool:
        if not race.solo:
            return result.won or (result.rank == 1 and sum(not e.bot for e in race.entrants) > 1)
        if result.won:
            return race.is_attempt or not counting.is_easier(race)
        merit = merit_of(result.score, result.time)
        days = (board for board in boards_of(race, result) if board.period == "day")
        ahead = [("ZCOUNT", leaderboard_key(board), merit, "+inf") for board in days]
        return any(count < TOP for count in await self._store.batch(ahead))

    async def on_due(self, _: str) -> int | None:
        store = self._store
        if (game := await unexamined.first(store)) is None:
            return None
        race = next(iter(await races.load_many(store, [game.race])), None)
        found = await self._examine(race, game.player) if race else None

        async def decide(commit: Commit) -> None:
            unexamined.remove(commit, game)
            if race is None or found is None:
                return
            since = store.clock.unix()
            new = StoredCase(player=game.player, race=game.race, tournament=None, since=since)
            case = await cases.find(store, commit, new.id)
            # A reported game whose case has gone has been decided meanwhile.
            opens = len(found) >= HIGH[race.mode] and not game.reported
            if case or (opens and await players.in_good_standing(store, [game.player], commit)):
                await cases.put(store, commit, (case or new).but(foresight=found))

        await store.transact(decide)
        return store.clock.now()

    async def _examine(self, race: RaceState, player: str) -> tuple[int, ...] | None:
        """The numbers of the foreseen moves. None if it is not a game to examine."""
        entrant = race.entrant(player)
        if not (entrant and (result := entrant.result)):
            return None
        if entrant.strength or result.assisted or result.struck:
            return None
        table = Table(race, await races.load_journal(self._store, race.code))
        played = standing([line.move for line in table.require_seat(player).moves])[:JUDGED]
        job = partial(examine, table.opening.position, [each.move for each in played], result.score)
        found: list[int] = []
        at: int | None = 0
        # A game on which the workers fail must not hold up those behind it.
        with suppress(Refusal):
            while at is not None:
                more, at = await self._solver.call(partial(job, at, JOB), Urgency.IDLE)
                found += more
            return tuple(played[index].seq for index in found)
        return None
