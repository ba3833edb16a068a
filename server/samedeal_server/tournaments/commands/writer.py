"""Every change to a tournament: take the waiting results, run commands, commit once."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from samedeal_protocol.errors import Refusal
from samedeal_server.ladder.store import ratings
from samedeal_server.runtime.batching import CommandBatcher, Pending
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.rules import course, delay
from samedeal_server.tournaments.rules.courses import course_of
from samedeal_server.tournaments.rules.retention import Lives, life_of
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.tournaments.store import LoadedTournament
from samedeal_server.values import Moment

TIMER = "tournament"

Command: TypeAlias = Callable[[TournamentState, Moment, Commit], Awaitable[TournamentState]]
"""It may be run several times. It may refuse, but not once it has added to the commit."""
Effect: TypeAlias = Callable[[Commit, TournamentState, TournamentState, Moment], None]
"""Adds to the commit that takes a tournament from one state to the next."""


class TournamentWriter:
    def __init__(self, runtime: Runtime) -> None:
        self.effects: tuple[Effect, ...] = ()
        """`App` sets them."""
        self.after_change: tuple[Callable[[TournamentState], object], ...] = ()
        """Called with each state that this node has stored. `App` sets them."""
        self._store, config = runtime.store, runtime.config
        self._lives = Lives(config.tournament_life, config.unplayed_life, config.record_life)
        self._batcher = CommandBatcher(runtime, self._decide)

    async def change(
        self, code: str, rule: Callable[[TournamentState], TournamentState]
    ) -> TournamentState:
        async def command(state: TournamentState, *_: object) -> TournamentState:
            return rule(state)

        return await self.run(code, command)

    async def run(
        self, code: str, command: Command | None = None, *, by_timer: bool = False
    ) -> TournamentState:
        """The commands waiting on one tournament share a commit.

        One that comes `by_timer` leaves the timer alone. Were it set here, another node would take
        up the round that this one is about to pair.
        """
        return await self._batcher.run(code, command, by_timer=by_timer)

    def stage(
        self,
        commit: Commit,
        before: LoadedTournament | None,
        state: TournamentState,
        moment: Moment,
        *,
        by_timer: bool = False,
    ) -> TournamentState:
        """The commit fails if `before` is out of date, or if a new tournament's code is taken."""
        was = before.state if before else None
        state = delay.stamped(state, moment.now).but(version=state.version + 1)
        tournaments.save(commit, before, state)
        # Only when it changes, or a player could keep a tournament for ever by being renamed.
        if (life := life_of(state, self._lives)) != life_of(was, self._lives):
            tournaments.keep_for(commit, state.code, life)
        tournaments.index(commit, was, state, moment.unix)
        if was:
            for effect in self.effects:
                effect(commit, was, state, moment)
        due = course_of(state).deadline(state, moment)
        if (
            due is not None
            and not by_timer
            and due != (was and course_of(was).deadline(was, moment))
        ):
            commit.schedule(TIMER, state.code, due)
        commit.afterwards += (partial(callback, state) for callback in self.after_change)
        return state

    async def _decide(
        self, code: str, batch: list[Pending[Command | None]], commit: Commit
    ) -> TournamentState:
        before = await tournaments.load(self._store, code)
        # Also if nothing else changes: a result that this state does not know of must not be lost.
        commit.expect(before.state.version, "HGET", tournaments.tournament_key(code), "version")
        results = await tournaments.take_results(self._store, commit, code)
        moment = await self._store.moment()
        state = await self._advance(course_of(before.state).record(before.state, results), moment)
        for pending in batch:
            pending.refusal, additions = None, len(commit.writes)
            try:
                changed = await pending.command(state, moment, commit) if pending.command else state
            except Refusal as refusal:
                if len(commit.writes) != additions:
                    raise
                pending.refusal = refusal
                continue
            if changed is not state:
                state = await self._advance(changed.but(touched_at=moment.now), moment)
        if state is before.state:
            return state
        return self.stage(commit, before, state, moment, by_timer=any(p.by_timer for p in batch))

    async def _advance(self, state: TournamentState, moment: Moment) -> TournamentState:
        if course.start_due(state, moment):
            people = [entry.id for entry in state.entries if not entry.strength]
            seeding = await ratings.seeding(self._store, state.mode, people)
            state = course_of(state).begin(state, seeding, moment)
        return course_of(state).advance(state, moment)
