"""From a request's text to its one reply."""

from asyncio import get_running_loop, sleep
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext, suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar

import structlog

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Error
from samedeal_protocol.requests import id_of, parse_request
from samedeal_protocol.requests.players import Hello
from samedeal_protocol.wire import Event, Request, RequestId
from samedeal_server.net import protocol1
from samedeal_server.net.connection import Connection, Followed
from samedeal_server.net.counts import Counts
from samedeal_server.net.limits import Limits
from samedeal_server.net.picture import Picture, reply_frame
from samedeal_server.runtime.background import Background
from samedeal_server.runtime.turnstile import Turnstile

R = TypeVar("R", bound=Request)
Reply: TypeAlias = Event | Picture | bytes
"""A message, or its JSON."""

EACH_TURN = 8
"""Requests begun in one turn of the loop. When a round ends, its players ask thousands at once."""

log = structlog.get_logger()


class Subject(NamedTuple):
    """A kind of thing that requests name by its code, such as a race."""

    field: str
    feed: type[Followed]
    traits: Callable[[str], Awaitable[Mapping[str, object]]]
    """From a code to the fields that decide whether protocol 1 can show it."""


class Dispatcher:
    def __init__(self, limits: Limits, counts: Counts, background: Background) -> None:
        self.shortcuts: dict[type[Request], Callable[[Connection, Any], bool]] = {}
        """Each may take on a request without a task. It then ends with `connection.answered`, with
        `refuse`, or with `handle` if the request turns out to need its handler after all.
        """
        self.handlers: dict[type[Request], Callable[[Connection, Any], Awaitable[Reply]]] = {}
        self.subjects: list[Subject] = []
        self._turnstile = Turnstile(EACH_TURN)
        self._limits, self._counts, self._background = limits, counts, background
        self._gathered: list[tuple[Connection, bytes | None, bool]] | None = None

    def on(self, kind: type[R], handler: Callable[[Connection, R], Awaitable[Reply]]) -> None:
        """A handler returns the reply or raises a `Refusal`. Its caller has said `hello`."""
        self.handlers[kind] = handler

    async def gather(self, seconds: float) -> None:
        """Leave new requests unread for a moment, then take them all in a row.

        One taken alone, just after the process wakes, finds the processor's caches cold.
        """
        self._gathered = []
        try:
            await sleep(seconds)
        finally:
            gathered, self._gathered = self._gathered, None
        for connection, message, in_time in gathered:
            self.answer(connection, message, in_time)

    def answer(self, connection: Connection, message: bytes | None, in_time: bool) -> None:
        if self._gathered is not None:
            self._gathered.append((connection, message, in_time))
            return
        try:
            if not in_time:
                raise Refusal(ErrorCode.RATE_LIMITED, "too many requests; slow down")
            if message is None:
                raise Refusal(ErrorCode.BAD_MESSAGE, "send JSON in a text frame, not a binary one")
            request = parse_request(message)
            kind = type(request)
            if not connection.player_id and kind is not Hello:
                raise Refusal(ErrorCode.HELLO_FIRST, "say hello first")
            self._counts.requests[kind] += 1
            if not (kind in self.shortcuts and self.shortcuts[kind](connection, request)):
                self.handle(connection, request)
        except Exception as error:
            # Through the loop, so that a flood of refusals gives other connections their turns.
            get_running_loop().call_soon(self._refuse_unread, connection, error, message)

    def handle(self, connection: Connection, request: Request) -> None:
        self._background.spawn(self._handle(connection, request))

    def refuse(self, connection: Connection, error: Exception, re: RequestId | None) -> None:
        if not isinstance(error, Refusal):
            log.error("a request failed", exc_info=error)
            error = Refusal(ErrorCode.INTERNAL, "the server failed at this request")
        self._counts.refusals[error.code] += 1
        connection.forget_afterwards()
        connection.answered(reply_frame(Error(code=error.code, message=error.message).encode(), re))

    def _refuse_unread(self, connection: Connection, error: Exception, text: bytes | None) -> None:
        self.refuse(connection, error, None if text is None else id_of(text))

    async def _handle(self, connection: Connection, request: Request) -> None:
        if type(request) not in self.shortcuts:
            await self._turnstile.wait()
        try:
            subject, code = self._named_in(request)
            known = code in connection.own_codes or (
                subject and connection.feed(subject.feed, code)
            )
            guess = subject and not known
            limits = self._limits
            with limits.guessing(connection.address, connection.number) if guess else nullcontext():
                if connection.protocol == 1:
                    await _require_showable(request, subject, code)
                reply = await self.handlers[type(request)](connection, request)
            json = _json_of(reply, connection.protocol)
        except Exception as error:
            self.refuse(connection, error, request.id)
        else:
            connection.answered(reply_frame(json, request.id))

    def _named_in(self, request: Request) -> tuple[Subject | None, str]:
        for subject in self.subjects:
            if (code := vars(request).get(subject.field)) is not None:
                return subject, code
        return None, ""


def _json_of(reply: Reply, protocol: int) -> bytes:
    if isinstance(reply, Picture):
        return reply.json if protocol > 1 else reply.old_json()
    json = reply if isinstance(reply, bytes) else reply.encode()
    return json if protocol > 1 else protocol1.translated(json)


async def _require_showable(request: Request, subject: Subject | None, code: str) -> None:
    """Refuse before the handler runs, so that nobody is entered in what they cannot see."""
    fields = dict(vars(request))
    # The handler says what an unknown code, or an outage, means for this request.
    with suppress(Refusal):
        fields.update(await subject.traits(code) if subject else {})
    if not protocol1.can_show(fields):
        raise protocol1.TooNew
