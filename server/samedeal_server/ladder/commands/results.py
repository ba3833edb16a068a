"""Counting a race: in the very commit that deals or closes it, and so exactly once."""

from datetime import date

from samedeal_protocol.games import MODES
from samedeal_server.ladder.rules import counting
from samedeal_server.ladder.rules.leaderboards import LeaderboardId, merit_of, periods_of
from samedeal_server.ladder.rules.rating import after_race
from samedeal_server.ladder.store import careers, leaderboards, ratings
from samedeal_server.players import store as players
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.store.store import Store
from samedeal_server.values import day_of


class Results:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def count(self, change: RaceChange) -> None:
        race, over = change.race, change.reached("over")
        for_dollars = counting.is_for_dollars(race)
        if not (over or (for_dollars and change.reached("running"))):
            return
        ids = [entrant.id for entrant in race.entrants if not entrant.strength]
        fit = await players.in_good_standing(self._store, ids, change.commit)
        people = {id for id, player in fit.items() if not player.bot}
        if for_dollars:
            await self._bank(change, people)
        if over:
            change.race = counting.explained(race, people)
            self._record(change, set(fit))
            self._list(change, people)
            if counting.is_rated(race, people):
                await self._rate(change)

    async def _bank(self, change: RaceChange, people: set[str]) -> None:
        """What a deal pays goes to the day and the week that were charged for it."""
        race, commit = change.race, change.commit
        stake = -MODES[race.mode].opening_score
        day: date | None
        if change.reached("running"):
            day = day_of(self._store.clock.unix(race.starts_at))
            charges = dict.fromkeys(people, -stake)
            leaderboards.add(commit, periods_of(day, "bankroll", race.mode), charges)
            if not change.reached("over"):
                leaderboards.stake(commit, race.code, day)
        else:
            day = await leaderboards.take_stake(self._store, commit, race.code)
        if day and change.reached("over"):
            results = counting.counted(race, people)
            winnings = {id: result.score + stake for id, result in results.items()}
            leaderboards.add(commit, periods_of(day, "bankroll", race.mode), winnings)

    def _record(self, change: RaceChange, fit: set[str]) -> None:
        race = change.race
        for id, result in counting.movers(race).items():
            if id in fit:
                careers.count_game(change.commit, id, race.mode, result.won)
                if race.day:
                    careers.count_day(change.commit, id, date.fromisoformat(race.day))

    def _list(self, change: RaceChange, people: set[str]) -> None:
        race, commit = change.race, change.commit
        day = day_of(self._store.clock.unix(min(race.ended_at or change.now, change.now)))
        merits = {id: merit_of(r.score, r.time) for id, r in counting.counted(race, people).items()}
        boards = periods_of(day, "best", race.mode)
        if race.day:
            boards.append(LeaderboardId.on(date.fromisoformat(race.day), "daily", race.mode))
        leaderboards.put(commit, boards, merits, if_better=True)
        if winner := counting.winner(race, people):
            leaderboards.add(commit, periods_of(day, "wins", race.mode), {winner: 1})

    async def _rate(self, change: RaceChange) -> None:
        mode, commit, results = change.race.mode, change.commit, counting.movers(change.race)
        before = await ratings.load(self._store, mode, list(results), commit)
        after = after_race(before, [result.rank for result in results.values()])
        for (id, result), old, new in zip(results.items(), before, after, strict=True):
            ratings.save(commit, id, mode, new)
            leaderboards.put(commit, [LeaderboardId("rating", mode)], {id: new.points})
            rated = result.but(rating=new.change_from(old))
            change.race = change.race.with_entrant(id, result=rated)
