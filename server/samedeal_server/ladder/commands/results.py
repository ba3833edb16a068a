"""Counting a race: in the very commit that deals or closes it, and so exactly once."""

from collections import defaultdict
from datetime import date

from samedeal_protocol.games import MODES
from samedeal_server.ladder.commands.fair_play import FairPlay
from samedeal_server.ladder.rules import counting
from samedeal_server.ladder.rules.leaderboards import LeaderboardId, merit_of, periods_of
from samedeal_server.ladder.rules.rating import after_race
from samedeal_server.ladder.store import careers, leaderboards, ratings
from samedeal_server.players import store as players
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState, Result
from samedeal_server.store.store import Store
from samedeal_server.values import day_of


def day_of_result(race: RaceState) -> date:
    return day_of((race.ended_at or 0) + (race.lost or 0))


def boards_of(race: RaceState, result: Result) -> list[LeaderboardId]:
    """Those that rank this game by its score, if it counts."""
    boards = [] if result.off_best else periods_of(day_of_result(race), "best", race.mode)
    if race.day:
        boards.append(LeaderboardId.on(date.fromisoformat(race.day), "daily", race.mode))
    return boards


class Results:
    def __init__(self, store: Store, *, fair_play: bool) -> None:
        self._store, self._fair_play = store, FairPlay(store) if fair_play else None

    async def count(self, change: RaceChange) -> None:
        race, over = change.race, change.reached("over")
        for_dollars = counting.is_for_dollars(race)
        if not (over or (for_dollars and change.reached("running"))):
            return
        ids = [entrant.id for entrant in race.entrants if not entrant.strength]
        fit = await players.in_good_standing(self._store, ids, change.commit)
        people = {id for id, player in fit.items() if not player.bot}
        if change.played and self._fair_play:
            change.race = await self._fair_play.judged(
                change.commit, race, change.played, people, day_of_result(race)
            )
        if for_dollars:
            await self._bank(change, people)
        if over:
            change.race = counting.explained(change.race, people)
            self._record(change, set(fit))
            await self._list(change, people)
            if counting.is_rated(change.race, people):
                await self.rate(change)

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
            change.race = race.but(staked_on=day.isoformat())
            results = counting.counted(race, people)
            winnings = {id: result.score + stake for id, result in results.items()}
            leaderboards.add(commit, periods_of(day, "bankroll", race.mode), winnings)

    def _record(self, change: RaceChange, fit: set[str]) -> None:
        race = change.race
        for id, result in counting.movers(race).items():
            if id in fit and not race.is_trial:
                careers.count_game(change.commit, id, race.mode, result.won)
                if race.day:
                    careers.count_day(change.commit, id, date.fromisoformat(race.day))

    async def _list(self, change: RaceChange, people: set[str]) -> None:
        race, commit = change.race, change.commit
        results, replaced = counting.counted(race, people), defaultdict[str, dict[str, int]](dict)
        merits = defaultdict[LeaderboardId, dict[str, int]](dict)
        for id, result in results.items():
            for board in boards_of(race, result):
                merits[board][id] = merit_of(result.score, result.time)
        for board, new in merits.items():
            leaderboards.put(commit, [board], new, if_better=True)
            for id, old in (await leaderboards.merits_on(self._store, board, list(new))).items():
                if old < new[id]:
                    replaced[id][board.period] = old
        for id, periods in replaced.items():
            change.race = change.race.with_entrant(
                id, result=results[id].but(replaced=tuple(periods.items()))
            )
        if (winner := counting.winner(race, people)) and not results[winner].win_capped:
            boards = periods_of(day_of_result(race), "wins", race.mode)
            leaderboards.add(commit, boards, {winner: 1})

    async def rate(self, change: RaceChange) -> None:
        mode, commit, results = change.race.mode, change.commit, counting.movers(change.race)
        before = await ratings.load(self._store, mode, list(results), commit)
        after = after_race(before, [result.rank for result in results.values()])
        for (id, result), old, new in zip(results.items(), before, after, strict=True):
            if not result.rating_capped:
                ratings.save(commit, id, mode, new)
                leaderboards.put(commit, [LeaderboardId("rating", mode)], {id: new.merit})
                rated = result.but(rating=new.change_from(old))
                change.race = change.race.with_entrant(id, result=rated)
