"""Every change to a race but a move: a pure command, then one commit with all that follows."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.races import Phase
from samedeal_server.config import Config
from samedeal_server.races.commands.cache import Rooms
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.phases import Activity
from samedeal_server.races.rules.ranking import ranked
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.runtime.background import Background
from samedeal_server.runtime.batching import Errand, Errands
from samedeal_server.store.commit import Claim, Commit
from samedeal_server.store.store import Store

Command: TypeAlias = Callable[[RaceState, int], RaceState]
"""From a race and the time to the next race. It may be run several times, and may refuse."""

DUE_KIND = "race"
UNTOUCHED = Activity()


@dataclass
class RaceChange:
    """A race about to be stored. An effect adds to `commit`, and may replace `race`."""

    before: RaceState | None
    race: RaceState
    now: int
    commit: Commit

    def reached(self, phase: Phase) -> bool:
        """Whether this change takes the race into this phase, or through it."""
        was, now = self.before.phase if self.before else "lobby", self.race.phase
        return was != now and (phase == now or phase in phases.skipped(was, now))


Effect: TypeAlias = Callable[[RaceChange], Awaitable[None]]
"""What else must happen with a change, exactly once. All that it reads, it `expect`s."""


@dataclass
class _Errand(Errand):
    command: Command
    claim: Claim | None


class Desk:
    def __init__(self, store: Store, rooms: Rooms, background: Background, config: Config) -> None:
        self.effects: list[Effect] = []
        self._store, self._rooms = store, rooms
        self._lobby_life, self._record_life = config.lobby_life, config.record_life
        self._errands = Errands(store, background, self._decide)

    async def change(self, code: str, command: Command, claim: Claim | None = None) -> RaceState:
        """The race once the command, and any others that were waiting on it, are stored."""
        return await self._errands.run(code, _Errand(command, claim))

    async def catch_up(self, code: str) -> RaceState:
        """The race once every step that is due has been taken, without waiting for the scheduler.

        A request that follows a race's last move must find it over.
        """
        return await self.change(code, lambda race, _: race)

    async def create(self, build: Callable[[str, int], RaceState]) -> RaceState:
        """Store the race that `build` makes from a free code and the time."""

        async def decide(commit: Commit) -> RaceState:
            now = await self._store.now()
            return await self.stage(commit, None, build(new_code(), now), now)

        return await self._store.transact(decide)

    async def on_due(self, claim: Claim) -> None:
        try:
            await self.change(claim.subject, lambda race, _: race, claim)
        except Refusal as refusal:
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
            commit = Commit()
            commit.release(claim)
            await self._store.commit(commit)

    async def stage(
        self,
        commit: Commit,
        before: RaceState | None,
        race: RaceState,
        now: int,
        activity: Activity = UNTOUCHED,
    ) -> RaceState:
        """Add a race, new or changed, and all that follows from it to somebody's commit.

        The commit fails if `before` is out of date, or if a new race's code is taken.
        """
        race = phases.advance(race, activity, now, self._lobby_life)
        was = before.phase if before else "lobby"
        if race.phase == "over" and was != "over":
            journal = await races.load_journal(self._store, race.code, commit)
            race = ranked(Table(race, journal)).but(lost=self._store.clock.lost)
        # Each phase that is passed through is announced under a version of its own.
        race = race.but(version=race.version + 1 + len(phases.skipped(was, race.phase)))
        change = RaceChange(before, race, now, commit)
        for effect in self.effects:
            await effect(change)
        races.save(commit, before, change.race, self._kept_for(race))
        commit.afterwards.append(partial(self._rooms.adopt, change.race))
        self._schedule(commit, change.race, activity)
        return change.race

    async def _decide(self, code: str, errands: list[_Errand], commit: Commit) -> RaceState:
        before, activity, now, _ = await races.load(self._store, code)
        self._rooms.adopt(before)
        race = phases.advance(before, activity, now, self._lobby_life)
        for errand in errands:
            errand.refusal = None
            try:
                race = errand.command(race, now)
            except Refusal as refusal:
                errand.refusal = refusal
        claims = [errand.claim for errand in errands if errand.claim]
        for claim in claims:
            commit.release(claim)
        if race is not before:
            return await self.stage(commit, before, race, now, activity)
        if claims:
            self._schedule(commit, race, activity)
        return race

    def _kept_for(self, race: RaceState) -> int | None:
        if race.phase == "cancelled":
            return self._lobby_life
        return None if race.tournament else self._record_life

    def _schedule(self, commit: Commit, race: RaceState, activity: Activity) -> None:
        if (due := phases.deadline(race, activity, self._lobby_life)) is not None:
            commit.schedule(DUE_KIND, race.code, due)
        else:
            commit.cancel(DUE_KIND, race.code)
