"""A result that a moderator releases or strikes: its rows follow, in the commit that says so."""

from datetime import date

from samedeal_protocol.games import MODES
from samedeal_server.ladder.commands.results import Results, boards_of, day_of_result
from samedeal_server.ladder.rules import counting
from samedeal_server.ladder.rules.leaderboards import LeaderboardId, merit_of, periods_of
from samedeal_server.ladder.store import leaderboards, ratings
from samedeal_server.ladder.store.leaderboards import PlayerRows
from samedeal_server.players import store as players
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState, Result
from samedeal_server.races.store import races, seats
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


class Verdicts:
    def __init__(self, store: Store, results: Results) -> None:
        self._store, self._results = store, results

    async def follow(self, change: RaceChange) -> None:
        if not (judged := change.rejudged()):
            return
        race, commit = change.race, change.commit
        accounts = await players.accounts(self._store, [e.id for e in race.entrants], commit)
        rows = {p.id: PlayerRows(p.id, banned) for p, banned in accounts if not p.bot}
        # Whoever was banned when it ended was given nothing.
        people = {
            e.id
            for e in race.entrants
            if e.id in rows and e.result and e.result.unlisted != "ineligible"
        }
        results, standing = counting.movers(race), counting.as_played(race)
        stood = {e.id for e in (change.before or race).entrants if e.result and e.result.stands}
        for id, result in judged.items():
            if result.stands != (id in stood) and id in counting.counted(standing, people):
                won = counting.winner(standing, people) == id and not result.win_capped
                await self._count(commit, race, rows[id], result, won)
        change.race = counting.explained(race, people)
        if not counting.is_rated(race, people):
            await self._move_ratings(change, rows, back=True)
        elif any(result.rating_withdrawn for result in results.values()):
            await self._move_ratings(change, rows, back=False)
        elif not any(rows[id].suspended or results[id].rating for id in results):
            await self._results.rate(change)

    async def _count(
        self, commit: Commit, race: RaceState, rows: PlayerRows, result: Result, won: bool
    ) -> None:
        sign, day = 1 if result.stands else -1, day_of_result(race)
        if won:
            rows.add(commit, periods_of(day, "wins", race.mode), sign)
        if counting.is_for_dollars(race):
            staked = date.fromisoformat(race.staked_on) if race.staked_on else day
            winnings = result.score - MODES[race.mode].opening_score
            rows.add(commit, periods_of(staked, "bankroll", race.mode), sign * winnings)
        boards, merit = boards_of(race, result), merit_of(result.score, result.time)
        for board, present in zip(
            boards, await rows.merits(self._store, commit, boards), strict=True
        ):
            if result.stands and (present is None or present < merit):
                rows.put(commit, board, merit)
            elif not result.stands and present == merit:
                rows.put(commit, board, await self._next_best(race, rows.player, board))

    async def _next_best(self, struck: RaceState, player: str, board: LeaderboardId) -> int | None:
        """Among their recent games, and the rows that those games replaced."""
        codes = await seats.recent_races(self._store, player, seats.HISTORY)
        games = await races.load_many(self._store, [code for code in codes if code != struck.code])
        candidates, ruled_out = set(), set()
        for race in (struck, *games):
            entrant = race.entrant(player)
            if not (entrant and (result := entrant.result)) or board not in boards_of(race, result):
                continue
            merit = merit_of(result.score, result.time)
            if not result.stands:
                ruled_out.add(merit)
            elif player in counting.counted(race, {player}) and result.unlisted is None:
                candidates.add(merit)
            if board.name == "best":
                candidates.update(old for period, old in result.replaced if period == board.period)
        return max(candidates - ruled_out, default=None)

    async def _move_ratings(
        self, change: RaceChange, rows: dict[str, PlayerRows], *, back: bool
    ) -> None:
        """By the points that the race gave. Later races are not worked out again."""
        mode, commit = change.race.mode, change.commit
        for id, result in counting.movers(change.race).items():
            if (moved := result.rating if back else result.rating_withdrawn) is None:
                continue
            shown = result.but(rating=result.rating_withdrawn, rating_withdrawn=result.rating)
            change.race = change.race.with_entrant(id, result=shown)
            if id in rows:
                (rating,) = await ratings.load(self._store, mode, [id], commit)
                rating = rating.shifted(moved, -1 if back else 1)
                ratings.save(commit, id, mode, rating)
                rows[id].put(
                    commit, LeaderboardId("rating", mode), rating.merit if rating.races else None
                )
        leaderboards.note_player_changed(commit)
