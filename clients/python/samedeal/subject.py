"""What races, challenges and tournaments share: a client follows them, and can wait on them."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Generic, Self, TypeVar
from weakref import WeakValueDictionary

from samedeal.session import Session
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events import challenges, races, tournaments
from samedeal_protocol.wire import Event, Request

Info = TypeVar("Info", races.Race, challenges.Challenge, tournaments.Tournament)
S = TypeVar("S", bound="Subject[Any]")

ENDED_KEPT = 32
"""What follows the reply about an ended race can arrive before the caller has taken hold of it."""


class Followed(Generic[S]):
    """A client's subjects of one kind: one object for each code."""

    def __init__(self, client: Session, picture: type[Event], make: Callable[[Any], S]) -> None:
        self.client = client
        self.unfinished: dict[str, S] = {}
        self.ended: deque[S] = deque(maxlen=ENDED_KEPT)
        self.known: WeakValueDictionary[str, S] = WeakValueDictionary()
        self._picture, self._make = picture, make

    async def ask(self, request: Request, *, once: bool = False) -> S:
        """Send a request that is answered with a subject's picture."""
        return self._of(await self.client.ask(request, self._picture, repeatable=not once))

    def hear(self, picture: Event) -> None:
        """One that has ended is soon let go, and hears on only for as long as its user holds it."""
        subject = self._of(picture)
        subject._hear(picture)
        subject._failure = None
        if not subject.ended:
            self.unfinished[subject.code] = subject
        elif self.unfinished.pop(subject.code, None) or subject not in self.ended:
            self.ended.append(subject)

    def forget(self, subject: "Subject[Any]") -> None:
        if self.unfinished.get(subject.code) is subject:
            del self.unfinished[subject.code]
        self.client._wake()

    def _of(self, picture: Event) -> S:
        fresh = self._make(picture)
        return self.known.setdefault(fresh.code, fresh)


class Subject(ABC, Generic[Info]):
    def __init__(self, kin: Followed[Any], code: str, info: Info) -> None:
        self.code = code
        self.info: Info = info
        """The server's newest picture of it."""
        self._kin: Followed[Self] = kin
        self._client = kin.client
        self._heard = 0
        self._failure: Exception | None = None
        """Why no more will be heard of it."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.code}: {self.info.mode}, {self.info.phase}>"

    @property
    def ended(self) -> bool:
        """Whether it is over or cancelled."""
        return self.info.phase in ("over", "cancelled")

    @property
    def field_size(self) -> int:
        """How many players it has, however few of them `info` lists."""
        info = self.info
        rows = info.players if isinstance(info, races.Race) else info.standings
        return info.excerpt.total if info.excerpt else len(rows)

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
        self._kin.forget(self)

    @abstractmethod
    def _hear(self, event: Event) -> None: ...

    @abstractmethod
    async def _resume(self) -> None:
        """Follow it again, as on a new connection."""
