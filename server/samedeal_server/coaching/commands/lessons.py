"""The coach's lessons: worked out one game at a time, in the order asked, and then kept."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.solving import Lesson
from samedeal_server.coaching import store as findings
from samedeal_server.coaching.rules.lessons import for_chart, lesson_of
from samedeal_server.players import store as players
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import RaceState
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver import budgets
from samedeal_server.solver.coach import fault_in, playthrough_of, prospect
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import Full, Unavailable

MOST_WAITING, MOST_FOR_ONE = 2000, 8
"""Games on one node, and games that one asker waits for."""
RETRY_AFTER = 2
"""Seconds of rest after the store has been away."""


class Pupil(NamedTuple):
    wanted: Callable[[], bool]
    tell: Callable[[Lesson], object]


@dataclass
class _Order:
    race: RaceState
    seat: Seat
    pupils: dict[Hashable, Pupil] = field(default_factory=dict)

    @property
    def wanted(self) -> bool:
        return any(pupil.wanted() for pupil in self.pupils.values())


class Lessons:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self._store, self._background = runtime.store, runtime.background
        self._call = partial(solver.call, urgency=Urgency.COACH)
        self._orders: dict[tuple[str, int], _Order] = {}
        self._one_game = asyncio.Lock()

    async def kept(self, race: RaceState, seat: Seat) -> Lesson | None:
        return await findings.load_lesson(self._store, race.code, seat.number)

    def order(self, race: RaceState, seat: Seat, asker: Hashable, pupil: Pupil) -> bool:
        """Have the pupil told the lesson. Gives whether that takes any new work."""
        key = race.code, seat.number
        if new := key not in self._orders:
            theirs = filter(None, (order.pupils.get(asker) for order in self._orders.values()))
            too_many = sum(earlier.wanted() for earlier in theirs) >= MOST_FOR_ONE
            if too_many or len(self._orders) >= MOST_WAITING:
                raise Refusal(ErrorCode.RATE_LIMITED, "the coach is busy; try again in a moment")
            self._orders[key] = _Order(race, seat)
            self._background.spawn(self._take_turn(key))
        self._orders[key].pupils[asker] = pupil
        return new

    async def _take_turn(self, key: tuple[str, int]) -> None:
        order, lesson = self._orders[key], None
        try:
            async with self._one_game:
                while lesson is None and order.wanted:
                    try:
                        lesson = await self._lesson(order.race, order.seat)
                    except Unavailable:
                        await asyncio.sleep(RETRY_AFTER)
        except Refusal:
            # The race has expired, or the workers have failed and logged it.
            pass
        finally:
            del self._orders[key]
        for pupil in order.pupils.values():
            if lesson:
                pupil.tell(lesson)

    async def _lesson(self, race: RaceState, seat: Seat) -> Lesson:
        if kept := await self.kept(race, seat):
            return kept
        lesson = await self._work_out(race, seat)
        with suppress(Full):
            return await self._store.transact(partial(self._keep, race, seat, lesson))
        return lesson

    async def _work_out(self, race: RaceState, seat: Seat) -> Lesson:
        """Each move is a job of its own, so that anything more urgent waits for one at most."""
        moves, samples = [line.move for line in seat.moves], budgets.COACH
        playthrough = await self._call(
            partial(playthrough_of, seat.opening.position, moves, race.given or 0)
        )
        ends = filter(None, (playthrough.start, playthrough.unfinished))
        verdicts = (
            partial(fault_in, seen, move, samples) for _, seen, move in playthrough.decisions
        )
        faults, (expected, *left) = await asyncio.gather(
            asyncio.gather(*map(self._call, verdicts)),
            asyncio.gather(*(self._call(partial(prospect, seen, samples)) for seen in ends)),
        )
        return lesson_of(playthrough, faults, expected, left[0] if left else seat.score, seat.score)

    async def _keep(self, race: RaceState, seat: Seat, lesson: Lesson, commit: Commit) -> Lesson:
        """Another node may have been quicker, and a game is charted only once."""
        if kept := await self.kept(race, seat):
            return kept
        await findings.add_lesson(self._store, commit, race.code, seat.number, lesson)
        entrant = race.entrants[seat.number]
        game = for_chart(race, entrant, lesson)
        if game and await players.in_good_standing(self._store, [entrant.id], commit):
            findings.chart(commit, entrant.id, game)
        return lesson
