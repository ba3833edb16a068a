"""Who is waiting for which analysis. Races take turns, each with its oldest request."""

import asyncio
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.solving import Analysis
from samedeal_server.coaching.store import DEAL
from samedeal_server.races.rules.table import Table

MOST_WAITING = 4000
"""Requests on one node."""


@dataclass
class WaitingRequest:
    players: list[str]
    wanted: Callable[[], bool]
    answer: asyncio.Future[Analysis] = field(default_factory=asyncio.Future)

    @property
    def parts(self) -> list[str]:
        return [DEAL, *self.players]


class WaitingRace:
    def __init__(self, table: Table) -> None:
        self.table, self.code = table, table.race.code
        self.in_hand = False
        """Whether it is having its turn."""
        self._requests: dict[Hashable, WaitingRequest] = {}
        self._done: set[str] = set()

    def __len__(self) -> int:
        return len(self._requests)

    def add(self, asker: Hashable, request: WaitingRequest) -> None:
        """A request that is made again keeps its place."""
        key = asker, *request.players
        if earlier := self._requests.get(key):
            earlier.answer.cancel()
        self._requests[key] = request

    def requests(self) -> list[WaitingRequest]:
        """Those that are unanswered and still wanted. The rest are forgotten."""
        for key, request in list(self._requests.items()):
            if request.answer.done() or not request.wanted():
                self._requests.pop(key).answer.cancel()
        return list(self._requests.values())

    def wants(self, part: str) -> bool:
        return any(part in request.parts for request in self.requests())

    def is_done(self, part: str) -> bool:
        return part in self._done

    def completed_by(self, part: str) -> list[WaitingRequest]:
        """Note that a part is stored, and give the requests that need no more."""
        self._done.add(part)
        return [request for request in self.requests() if self._done.issuperset(request.parts)]

    def is_about(self, players: list[str]) -> bool:
        """Whether nothing is left to do but for these players."""
        covered = self._done.union(players)
        return all(covered.issuperset(request.players) for request in self._requests.values())

    def abandon(self) -> None:
        for request in self.requests():
            request.answer.cancel()


class WaitingList:
    def __init__(self) -> None:
        self._races: dict[str, WaitingRace] = {}

    def add(self, table: Table, asker: Hashable, request: WaitingRequest) -> None:
        if self._is_full():
            for race in list(self._races.values()):
                if not race.requests() and not race.in_hand:
                    del self._races[race.code]
            if self._is_full():
                raise Refusal(ErrorCode.RATE_LIMITED, "the solver is busy; try again in a moment")
        if (code := table.race.code) not in self._races:
            self._races[code] = WaitingRace(table)
        self._races[code].add(asker, request)

    def only(self, code: str, players: list[str]) -> bool:
        """Whether nobody is waiting for anything but these players of this race."""
        return all(race.code == code and race.is_about(players) for race in self._races.values())

    def next_turn(self) -> WaitingRace | None:
        """The race that has waited longest. Hand it back with `end_turn`."""
        for race in [race for race in self._races.values() if not race.in_hand]:
            if race.requests():
                race.in_hand = True
                return race
            del self._races[race.code]
        return None

    def end_turn(self, race: WaitingRace) -> None:
        race.in_hand = False
        del self._races[race.code]
        if race.requests():
            self._races[race.code] = race

    def _is_full(self) -> bool:
        return sum(map(len, self._races.values())) >= MOST_WAITING
