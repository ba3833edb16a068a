"""What races and tournaments share: a client follows them, and can wait on them."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events import races, tournaments

if TYPE_CHECKING:
    from samedeal.client import Client

Info = TypeVar("Info", races.Race, tournaments.Tournament)


class Subject(ABC, Generic[Info]):
    def __init__(self, client: "Client", code: str, info: Info) -> None:
        self.code = code
        self.info: Info = info
        """The server's newest picture of it."""
        self._client = client
        self._heard = 0
        self._failure: Exception | None = None
        """Why no more will be heard of it."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.code}: {self.info.mode}, {self.info.phase}>"

    @property
    def ended(self) -> bool:
        """Whether it is over or cancelled."""
        return self.info.phase in ("over", "cancelled")

    async def updates(self) -> AsyncIterator[Self]:
        """Yield now and after changes, the last time once it has ended."""
        while True:
            seen, ended = self._heard, self.ended
            yield self
            if ended:
                return
            await self._news_since(seen)

    async def result(self) -> Info:
        """Wait until it has ended."""
        await self._until(lambda: self.ended)
        return self.info

    async def _news_since(self, seen: int) -> None:
        await self._until(lambda: self._heard != seen)

    async def _until(self, check: Callable[[], object]) -> None:
        await self._client.until(lambda: check() or self._failure)
        if self._failure and not check():
            raise self._failure

    async def _begin(self, request: Awaitable[object]) -> None:
        """A `start` that was sent again finds the lobby closed, and that is no failure."""
        try:
            await request
        except Refusal as refusal:
            if refusal.code != ErrorCode.WRONG_PHASE:
                raise
            await self._resume()
            if self.info.phase in ("lobby", "cancelled"):
                raise

    def _drop(self) -> None:
        self._fail(Refusal(ErrorCode.NOT_ALLOWED, f"this client no longer follows {self.code}"))

    def _fail(self, failure: Exception) -> None:
        self._failure = failure
        self._client._forget(self)

    @abstractmethod
    async def _resume(self) -> None:
        """Follow it again, as on a new connection."""
