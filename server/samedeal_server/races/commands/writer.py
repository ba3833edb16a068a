"""Every change to a race but a move: a pure command, then one commit with all that follows."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.races import Phase
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.phases import Activity
from samedeal_server.races.rules.ranking import ranked
from samedeal_server.races.rules.state import RaceState, Result
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races
from samedeal_server.runtime.batching import CommandBatcher, Pending
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit

Command: TypeAlias = Callable[[RaceState, int], RaceState]
"""From a race and the time to the next race. It may be run several times, and may refuse."""

TIMER = "race"
UNTOUCHED = Activity()


@dataclass
class RaceChange:
    """A race about to be stored. An effect adds to `commit`, and may replace `race`."""

    before: RaceState | None
    race: RaceState
    now: int
    commit: Commit
    played: Table | None = None
    """Everyone's moves, if this change closes the race. The results are in `race`."""

    def reached(self, phase: Phase) -> bool:
        """Whether this change takes the race into this phase, or through it."""
        was, now = self.before.phase if self.before else "lobby", self.race.phase
        return was != now and (phase == now or phase in phases.skipped(was, now))

    def rejudged(self) -> dict[str, Result]:
        """By player, the results on which a moderator gives another verdict with this change."""
        if not (self.before and self.before.phase == "over"):
            return {}
        pairs = zip(self.before.entrants, self.race.entrants, strict=True)
        return {
            now.id: now.result
            for was, now in pairs
            if was.result
            and now.result
            and (was.result.held, was.result.struck) != (now.result.held, now.result.struck)
        }


Effect: TypeAlias = Callable[[RaceChange], Awaitable[None]]
"""What else must happen with a change, exactly once. All that it reads, it `expect`s."""


class Decided(NamedTuple):
    race: RaceState
    activity: Activity


class RaceWriter:
    def __init__(self, runtime: Runtime, cache: RaceCache) -> None:
        self.effects: tuple[Effect, ...] = ()
        """`App` sets them."""
        self._store, self._cache = runtime.store, cache
        self._config, self._lobby_life = runtime.config, runtime.config.lobby_life
        self._batcher = CommandBatcher(runtime, self._decide)

    async def change(self, code: str, command: Command) -> RaceState:
        """The race once the command, and any others that were waiting on it, are stored."""
        return (await self._batcher.run(code, command)).race

    async def catch_up(self, code: str) -> RaceState:
        """The race once every step that is due has been taken, without waiting for its timer.

        A request that follows a race's last move must find it over.
        """
        return await self.change(code, _unchanged)

    async def on_due(self, code: str) -> int | None:
        race, activity = await self._batcher.run(code, _unchanged, by_timer=True)
        return phases.deadline(race, activity, self._lobby_life)

    async def create(self, build: Callable[[str, int], RaceState]) -> RaceState:
        """Store the race that `build` makes from a free code and the time."""

        async def decide(commit: Commit) -> RaceState:
            now = await self._store.now()
            return await self.stage(commit, None, build(new_code(), now), now)

        return await self._store.transact(decide)

    async def stage(
        self,
        commit: Commit,
        before: RaceState | None,
        race: RaceState,
        now: int,
        activity: Activity = UNTOUCHED,
        *,
        by_timer: bool = False,
        last_lines: Sequence[JournalLine] = (),
    ) -> RaceState:
        """Add a race, new or changed, and all that follows from it to somebody's commit.

        The commit fails if `before` is out of date, or if a new race's code is taken. A race that
        closes may bring `last_lines` for its journal.
        """
        race = phases.advance(race, activity, now, self._lobby_life)
        was, played = before.phase if before else "lobby", None
        if race.phase == "over" and was != "over":
            journal = await races.load_journal(self._store, race.code, commit)
            if last_lines:
                races.extend_journal(commit, race.code, last_lines)
            played = Table(race, [*journal, *last_lines])
            race = ranked(played).but(lost=self._store.clock.lost)
        # Each phase that is passed through is announced under a version of its own.
        race = race.but(version=race.version + 1 + len(phases.skipped(was, race.phase)))
        change = RaceChange(before, race, now, commit, played)
        for effect in self.effects:
            await effect(change)
        races.save(commit, before, change.race, self._kept_for(race, now))
        commit.afterwards.append(partial(self._cache.adopt, change.race))
        if (due := phases.deadline(change.race, activity, self._lobby_life)) is None:
            commit.cancel(TIMER, race.code)
        elif not by_timer:
            commit.schedule(TIMER, race.code, due)
        return change.race

    async def _decide(self, code: str, batch: list[Pending[Command]], commit: Commit) -> Decided:
        before, activity, now, _ = await races.load(self._store, code)
        self._cache.adopt(before)
        race = phases.advance(before, activity, now, self._lobby_life)
        for pending in batch:
            pending.refusal = None
            try:
                race = pending.command(race, now)
            except Refusal as refusal:
                pending.refusal = refusal
        if race is not before:
            by_timer = all(pending.by_timer for pending in batch)
            race = await self.stage(commit, before, race, now, activity, by_timer=by_timer)
        return Decided(race, activity)

    def _kept_for(self, race: RaceState, now: int) -> int | None:
        """Counted from when its deal is public."""
        life: int | None
        if race.phase == "cancelled":
            life = self._lobby_life
        elif not race.tournament:
            life = self._config.record_life
        else:
            life = self._config.tournament_life if race.played_by else self._config.unplayed_life
        return None if life is None else max((race.secret_until or 0) - now, 0) + life


def _unchanged(race: RaceState, now: int) -> RaceState:
    return race
