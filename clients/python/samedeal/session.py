"""One player's conversation with a server, across any number of connections."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from samedeal.link import ConnectionLost, Link
from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.players import Player, PlayerChanged, Pong, Welcome
from samedeal_protocol.requests.players import Ping
from samedeal_protocol.wire import Event, Request

E = TypeVar("E", bound=Event)
T = TypeVar("T")


class Session:
    def __init__(self, link: Link) -> None:
        self.player: Player = link.welcome.player
        self.listeners: list[Callable[[Event], object]] = []
        """Each is called with every message. What one raises ends the client, and its calls."""
        self._link = link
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

    async def ping(self) -> float:
        """Seconds for a request and its reply."""
        sent = time.monotonic()
        await self.ask(Ping(), Pong)
        return time.monotonic() - sent

    async def _close(self) -> None:
        for task in list(self._tasks):
            task.cancel()
        await self._link.close()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Welcome | PlayerChanged):
            self.player = event.player
        for listener in list(self.listeners):
            listener(event)
        self._wake()

    def _keep_up(
        self,
        work: Callable[[], Awaitable[object]],
        failed: Callable[[Exception], object] = lambda failure: None,
    ) -> None:
        """Work in the background."""

        async def attempt() -> None:
            try:
                await work()
            except (Refusal, ConnectionLost) as failure:
                failed(failure)

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
