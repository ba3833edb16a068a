"""What a client knows and follows, across any number of connections."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast
from weakref import WeakValueDictionary

from samedeal.link import ConnectionLost, Link
from samedeal.race import Race
from samedeal.tournament import Tournament
from samedeal_protocol.errors import Refusal
from samedeal_protocol.events import races, tournaments
from samedeal_protocol.events.players import Player, PlayerChanged, Welcome
from samedeal_protocol.events.solving import Analysis
from samedeal_protocol.events.watching import Spectators
from samedeal_protocol.requests.races import Join
from samedeal_protocol.wire import Event, Request

if TYPE_CHECKING:
    from samedeal.client import Client

E = TypeVar("E", bound=Event)
T = TypeVar("T")
S = TypeVar("S", Race, Tournament)

ENDED_KEPT = 32
"""What follows the reply about an ended race can arrive before the caller has taken hold of it."""


class Session:
    def __init__(self, link: Link) -> None:
        self.player: Player = link.welcome.player
        self.races: dict[str, Race] = {}
        """The unfinished races that this client follows, by code."""
        self.tournaments: dict[str, Tournament] = {}
        """The unfinished tournaments that this client follows, by code."""
        self.listeners: list[Callable[[Event], object]] = []
        """Each is called with every message. What one raises ends the client, and its calls."""
        self._link = link
        self._known_races: WeakValueDictionary[str, Race] = WeakValueDictionary()
        self._known_tournaments: WeakValueDictionary[str, Tournament] = WeakValueDictionary()
        self._ended: deque[Race | Tournament] = deque(maxlen=ENDED_KEPT)
        self._old_seats = set(link.welcome.races)
        self._changed = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        link.on_event, link.on_change = self._hear, self._wake

    @property
    def welcome(self) -> Welcome:
        """The newest connection's."""
        return self._link.welcome

    @property
    def token(self) -> str:
        """Pass it to `connect` to be this player again."""
        return self._link.welcome.token

    @property
    def connected(self) -> bool:
        return self._link.connected

    def now(self) -> int:
        """Unix milliseconds on the server's clock, which every time in a message is on."""
        return round(time.monotonic() * 1000 + self._link.clock_offset)

    async def ask(self, request: Request, reply: type[E], *, repeatable: bool = True) -> E:
        """Send any request. One that is `repeatable` is sent again until it is answered."""
        answer = await self._link.ask(request, repeatable=repeatable)
        if not isinstance(answer, reply):
            raise TypeError(f"expected {reply.__name__}, but the answer is {type(answer).__name__}")
        return answer

    async def until(self, check: Callable[[], T | None]) -> T:
        """Wait until `check`, tried after each message, gives something true."""
        while not (found := check()):
            if self._link.failure:
                raise self._link.failure
            await self._changed.wait()
        return found

    async def _enter(self, request: Request, *, once: bool = False) -> Race:
        return self._race(await self.ask(request, races.Race, repeatable=not once))

    async def _attend(self, request: Request, *, once: bool = False) -> Tournament:
        info = await self.ask(request, tournaments.Tournament, repeatable=not once)
        return self._tournament(info)

    async def _close(self) -> None:
        for task in list(self._tasks):
            task.cancel()
        await self._link.close()

    def _hear(self, event: Event) -> None:
        match event:
            case races.Race():
                race = self._race(event)
                race._hear(event)
                self._file(race, self.races)
            case races.Board() | races.Scores() | Spectators() | Analysis():
                if known_race := self._known_races.get(event.race):
                    known_race._hear(event)
            case tournaments.Tournament():
                tournament = self._tournament(event)
                tournament._hear(event)
                self._file(tournament, self.tournaments)
            case tournaments.TournamentRound():
                if known_tournament := self._known_tournaments.get(event.tournament):
                    known_tournament._hear(event)
            case PlayerChanged():
                self.player = event.player
            case Welcome():
                self._resume(event)
        for listener in list(self.listeners):
            listener(event)
        self._wake()

    def _race(self, info: races.Race) -> Race:
        return self._known_races.setdefault(info.race, Race(cast("Client", self), info))

    def _tournament(self, info: tournaments.Tournament) -> Tournament:
        fresh = Tournament(cast("Client", self), info)
        return self._known_tournaments.setdefault(info.tournament, fresh)

    def _file(self, subject: S, unfinished: dict[str, S]) -> None:
        """One that has ended is soon let go, and hears on only for as long as its user holds it."""
        subject._failure = None
        if not subject.ended:
            unfinished[subject.code] = subject
        elif unfinished.pop(subject.code, None) or subject not in self._ended:
            self._ended.append(subject)

    def _forget(self, subject: object) -> None:
        for unfinished in self.races, self.tournaments:
            for code in [code for code, known in unfinished.items() if known is subject]:
                del unfinished[code]
        self._wake()

    def _resume(self, welcome: Welcome) -> None:
        self.player = welcome.player
        # The last to end may yet be offered a rematch.
        last = [race for race in self._ended if isinstance(race, Race) and not race._failure][-1:]
        subjects: list[Race | Tournament] = [*last, *self.races.values()]
        for subject in (*subjects, *self.tournaments.values()):
            self._keep_up(subject, subject._resume)
        for code in set(welcome.races) - self._old_seats - set(self._known_races):
            self._keep_up(None, partial(self._enter, Join(race=code)))

    def _keep_up(
        self, subject: Race | Tournament | None, work: Callable[[], Awaitable[object]]
    ) -> None:
        """Work in the background. If it fails, whoever waits on the subject is told why."""

        async def attempt() -> None:
            try:
                await work()
            except (Refusal, ConnectionLost) as failure:
                if subject:
                    subject._fail(failure)

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
