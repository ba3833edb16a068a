"""Beginning an attempt, and counting it: in the commit that makes or closes its race."""

from collections.abc import Awaitable, Callable

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.requests.solving import PlayDaily
from samedeal_server.challenges.commands.daily import DailyDeals
from samedeal_server.challenges.rules.attempts import attempt_at, finishes_of, practice_at
from samedeal_server.challenges.rules.daily import daily_finish
from samedeal_server.challenges.rules.state import MOST_ATTEMPTS, ChallengeState
from samedeal_server.challenges.store import challenges, lists
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import Moment, day_of

NEARLY_FULL = 200
"""So many short of the limit, attempts begin one at a time. Before that none waits for another."""


class Attempts:
    def __init__(self, store: Store, races: RaceFeature, daily: DailyDeals) -> None:
        self.play_in_league: Callable[[Player, ChallengeState], Awaitable[RaceState]]
        """A league decides who may play its rounds. `App` sets it."""
        self._store, self._races, self._daily = store, races, daily

    async def play(self, player: Player, code: str, running_total: bool = True) -> RaceState:
        """The player's one attempt, new or begun earlier."""
        store = self._store

        async def decide(commit: Commit) -> RaceState:
            state = await challenges.load(store, code)
            begun, _ = await challenges.attempt_of(store, code, player.id)
            if begun:
                return (await races.load(store, begun)).race
            if state.kind == "quick":
                raise Refusal(ErrorCode.NOT_ALLOWED, "this deal is played through quick match")
            await self._races.lobbies.require_room(player)
            if state.tournament:
                return await self.play_in_league(player, state)
            moment = await store.moment()
            race = attempt_at(state, new_code(), player, moment)
            if state.day:
                race = race.but(
                    settings=race.settings.model_copy(update={"running_total": running_total})
                )
            return await self.begin(commit, state, race, moment)

        return await store.transact(decide)

    async def play_daily(self, player: Player, request: PlayDaily) -> RaceState:
        while True:
            day = day_of((await self._store.moment()).unix).isoformat()
            code = await self._daily.code_of(request.mode, day, choose=True)
            try:
                return await self.play(player, code, request.running_total)
            except Refusal:
                # Midnight may have come meanwhile.
                if day == day_of((await self._store.moment()).unix).isoformat():
                    raise

    async def practise(self, player: Player, code: str) -> RaceState:
        state = await challenges.load(self._store, code)
        if state.stage != "public":
            raise Refusal(ErrorCode.NOT_ALLOWED, "this deal is secret until its last attempt ends")
        await self._races.lobbies.require_room(player)
        return await self._races.writer.create(
            lambda new, now: practice_at(state, new, player, now)
        )

    async def begin(
        self,
        commit: Commit,
        state: ChallengeState,
        race: RaceState,
        moment: Moment,
        *,
        new: bool = False,
    ) -> RaceState:
        """Add an attempt to somebody's commit, which fails if the challenge closes meanwhile.

        A `new` challenge is one that the same commit makes.
        """
        (entrant,) = race.entrants
        if not state.is_open(moment):
            raise Refusal(ErrorCode.WRONG_PHASE, "this challenge has closed")
        begun, count = await challenges.attempt_of(self._store, state.code, entrant.id)
        room = MOST_ATTEMPTS.get(state.kind, count + NEARLY_FULL) - count
        if room <= 0 and not begun:
            raise Refusal(ErrorCode.RACE_FULL, f"this challenge has had its {count:,} attempts")
        if not new:
            challenges.expect(commit, state)
        challenges.enter(
            commit, state.code, entrant.id, race.code, count if room < NEARLY_FULL else None
        )
        if not (state.day or entrant.strength):
            lists.note_seen(commit, entrant.id, state.code, moment.now)
        return await self._races.writer.stage(commit, None, race, moment.now)

    async def count(self, change: RaceChange) -> None:
        race, commit, store = change.race, change.commit, self._store
        if not (race.is_attempt and (change.reached("over") or change.rejudged())):
            return
        try:
            code = race.challenge or await self._daily.code_of(race.mode, race.day or "")
            state = await challenges.load(store, code, commit)
        except Refusal as refusal:
            # The first release let a day's deal expire even under a game that was still open.
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
            return
        table = Table(race, await races.load_journal(store, race.code))
        finishes = [daily_finish(table)] if race.day else finishes_of(table)
        challenges.finish(commit, code, finishes, change.now)
        if state.stage == "public":
            challenges.expire(commit, code, await challenges.life_left(store, code))
        if state.stage == "closed":
            commit.schedule(challenges.TIMER, code, change.now)
