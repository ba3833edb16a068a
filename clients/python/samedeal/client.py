"""One player's session with a server."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, TypedDict, TypeVar, Unpack

from samedeal.link import ConnectionLost, Link
from samedeal.race import Race
from samedeal_protocol.codes import read_code
from samedeal_protocol.errors import Refusal
from samedeal_protocol.events import races as told
from samedeal_protocol.events.players import Player, PlayerChanged, Welcome
from samedeal_protocol.games import ModeName, Undo
from samedeal_protocol.requests import races, watching
from samedeal_protocol.requests.players import Hello, Rename
from samedeal_protocol.settings import DealKind, Watch
from samedeal_protocol.wire import Event, Request

E = TypeVar("E", bound=Event)
T = TypeVar("T")


class RaceOptions(TypedDict, total=False):
    seats: int
    deal: DealKind
    time_limit: float
    idle_limit: float
    countdown: float
    undo: Undo
    watch: Watch
    listed: bool
    running_total: bool
    seed: str
    deck: str


@asynccontextmanager
async def connect(
    address: str,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    patience: float = 60,
) -> AsyncIterator["Client"]:
    """Connect as a new guest, or with a `token` as the player it belongs to.

    A program that plays should say `bot=True`. A lost connection is mended unseen, and calls wait
    for it; after `patience` seconds without the server they raise `ConnectionLost`.
    """
    link = Link(address, Hello(name=name, token=token, bot=bot), patience)
    await link.open()
    client = Client(link)
    try:
        yield client
    finally:
        await client.close()


class Client:
    """A refused request raises `Refusal`, with the protocol's `code` and a `message`."""

    def __init__(self, link: Link) -> None:
        self.player: Player = link.welcome.player
        self.races: dict[str, Race] = {}
        """The races that this client follows, by code."""
        self.listeners: list[Callable[[Event], object]] = []
        """Each is called with every message from the server."""
        self._link = link
        self._changed = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        link.on_event, link.on_change = self._hear, self._wake

    @property
    def welcome(self) -> Welcome:
        return self._link.welcome

    @property
    def token(self) -> str:
        """Pass it to `connect` to be this player again."""
        return self._link.welcome.token

    @property
    def connected(self) -> bool:
        return self._link.connected

    async def create(self, mode: ModeName, **options: Unpack[RaceOptions]) -> Race:
        return await self.enter(races.Create(mode=mode, **options), repeatable=False)

    async def join(self, code: str) -> Race:
        """Take a seat, or resume one."""
        return await self.enter(races.Join(race=code))

    async def watch(
        self, code: str, *, players: list[str] | None = None, key: str | None = None
    ) -> Race:
        """Follow a race, with the boards of these `players` or of the first seats."""
        request = watching.Watch(race=code, players=players, key=key)
        race = await self.enter(request)
        race.watching = request
        return race

    async def record(self, code: str) -> told.Record:
        return await self.ask(races.GetRecord(race=read_code(code)), told.Record)

    async def rename(self, name: str) -> Player:
        return (await self.ask(Rename(name=name), PlayerChanged)).player

    async def ask(self, request: Request, reply: type[E], *, repeatable: bool = True) -> E:
        """Send any request. One that is `repeatable` is sent again until it is answered."""
        answer = await self._link.ask(request, repeatable=repeatable)
        if not isinstance(answer, reply):
            raise TypeError(f"expected {reply.__name__}, but the answer is {type(answer).__name__}")
        return answer

    async def enter(self, request: Request, *, repeatable: bool = True) -> Race:
        """Send a request that is answered by `race`, and follow that race."""
        return self._follow(await self.ask(request, told.Race, repeatable=repeatable))

    async def until(self, check: Callable[[], T | None]) -> T:
        """Wait until `check`, tried after each message, gives something true."""
        while not (found := check()):
            await self.next_change()
        return found

    async def next_change(self) -> None:
        if self._link.failure:
            raise self._link.failure
        await self._changed.wait()

    def in_background(self, work: Coroutine[Any, Any, object]) -> None:
        """Run upkeep that the next reconnection or request will do again if it fails."""

        async def quietly() -> None:
            with suppress(Refusal, ConnectionLost):
                await work

        task = asyncio.create_task(quietly())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())

    async def close(self) -> None:
        for task in list(self._tasks):
            task.cancel()
        await self._link.close()

    def _hear(self, event: Event) -> None:
        match event:
            case told.Race():
                self._follow(event).hear(event)
            case told.Board() | told.Scores() if event.race in self.races:
                self.races[event.race].hear(event)
            case PlayerChanged():
                self.player = event.player
            case Welcome():
                self._resume(event)
        for listener in list(self.listeners):
            listener(event)
        self._wake()

    def _follow(self, info: told.Race) -> Race:
        if info.race not in self.races:
            self.races[info.race] = Race(self, info)
        return self.races[info.race]

    def _resume(self, welcome: Welcome) -> None:
        self.player = welcome.player
        for race in self.races.values():
            if not race.ended or race.code in welcome.races:
                self.in_background(race.resume())
        for code in set(welcome.races) - set(self.races):
            self.in_background(self.join(code))

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
