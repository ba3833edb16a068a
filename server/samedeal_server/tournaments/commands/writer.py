"""Every change to a tournament: take the waiting results, run pure commands, commit once."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from samedeal_protocol.errors import Refusal
from samedeal_server.ladder.store import ratings
from samedeal_server.races.rules.pictures import Moment
from samedeal_server.runtime.background import Background
from samedeal_server.runtime.batching import Errand, Errands
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.rules import course
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.tournaments.store import LoadedTournament

DUE_KIND = "tournament"


@dataclass
class Turn:
    """The commit that a command is part of."""

    moment: Moment
    commit: Commit


Command: TypeAlias = Callable[[TournamentState, Turn], Awaitable[TournamentState]]
"""It may be run several times. It may refuse, but not once it has added to the commit."""


@dataclass
class _Errand(Errand):
    command: Command | None
    claimed: bool


class TournamentDesk:
    def __init__(self, store: Store, background: Background) -> None:
        self.after_change: list[Callable[[TournamentState], object]] = []
        """Called with each state that this node has stored."""
        self._store = store
        self._errands = Errands(store, background, self._decide)

    async def change(
        self, code: str, rule: Callable[[TournamentState], TournamentState]
    ) -> TournamentState:
        async def command(state: TournamentState, _: Turn) -> TournamentState:
            return rule(state)

        return await self.run(code, command)

    async def run(
        self, code: str, command: Command | None = None, *, claimed: bool = False
    ) -> TournamentState:
        """The commands waiting on one tournament share a commit.

        A caller who has `claimed` its due entry schedules what follows. Were it scheduled here,
        another node would take up the round that this one is about to pair.
        """
        return await self._errands.run(code, _Errand(command, claimed))

    async def moment(self) -> Moment:
        return self._store.clock.moment()._replace(now=await self._store.now())

    def stage(
        self,
        turn: Turn,
        before: LoadedTournament | None,
        state: TournamentState,
        claimed: bool = False,
    ) -> TournamentState:
        """The commit fails if `before` is out of date, or if a new tournament's code is taken."""
        commit, moment = turn.commit, turn.moment
        was = before.state if before else None
        state = state.but(version=state.version + 1)
        tournaments.save(commit, before, state)
        tournaments.index(commit, was, state, moment.now + moment.lost)
        due = course.deadline(state, moment)
        if due is not None and not claimed and due != (was and course.deadline(was, moment)):
            commit.schedule(DUE_KIND, state.code, due)
        commit.afterwards += (partial(callback, state) for callback in self.after_change)
        return state

    async def _decide(self, code: str, errands: list[_Errand], commit: Commit) -> TournamentState:
        before = await tournaments.load(self._store, code)
        # Also if nothing else changes: a result that this state does not know of must not be lost.
        commit.expect(before.state.version, "HGET", tournaments.tournament_key(code), "version")
        results = await tournaments.take_results(self._store, commit, code)
        turn = Turn(await self.moment(), commit)
        state = await self._advance(course.record(before.state, results), turn.moment)
        for errand in errands:
            errand.refusal, additions = None, len(commit.writes)
            try:
                changed = await errand.command(state, turn) if errand.command else state
            except Refusal as refusal:
                if len(commit.writes) != additions:
                    raise
                errand.refusal = refusal
                continue
            if changed is not state:
                state = await self._advance(changed.but(touched_at=turn.moment.now), turn.moment)
        if state is before.state:
            return state
        return self.stage(turn, before, state, any(errand.claimed for errand in errands))

    async def _advance(self, state: TournamentState, moment: Moment) -> TournamentState:
        if course.start_due(state, moment):
            people = [entry.id for entry in state.entries if not entry.strength]
            state = course.begin(
                state, await ratings.seeding(self._store, state.mode, people), moment
            )
        return course.advance(state, moment)
