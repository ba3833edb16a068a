"""From a request's text to its one reply."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

import structlog

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Error
from samedeal_protocol.requests import id_of, parse_request
from samedeal_protocol.requests.players import Hello
from samedeal_protocol.wire import Event, Request, RequestId
from samedeal_server.net.connection import Connection
from samedeal_server.net.counts import Tally
from samedeal_server.net.limits import Limits
from samedeal_server.net.picture import Picture, reply_frame
from samedeal_server.runtime.background import Background

R = TypeVar("R", bound=Request)
Reply: TypeAlias = Event | Picture

CODE_FIELDS = ("race", "tournament")

log = structlog.get_logger()


class Dispatcher:
    def __init__(self, limits: Limits, tally: Tally, background: Background) -> None:
        self.shortcuts: dict[type[Request], Callable[[Connection, Any], bool]] = {}
        """Each may take on a request without a task. It then ends with `connection.answered`, with
        `refuse`, or with `handle` if the request turns out to need its handler after all.
        """
        self.handlers: dict[type[Request], Callable[[Connection, Any], Awaitable[Reply]]] = {}
        self._code_field: dict[type[Request], str | None] = {}
        self._limits, self._tally, self._background = limits, tally, background

    def on(self, kind: type[R], handler: Callable[[Connection, R], Awaitable[Reply]]) -> None:
        """A handler returns the reply or raises a `Refusal`. Its caller has said `hello`."""
        self.handlers[kind] = handler
        self._code_field[kind] = next((f for f in CODE_FIELDS if f in kind.model_fields), None)

    def answer(self, connection: Connection, message: bytes | None, in_time: bool) -> None:
        try:
            if not in_time:
                raise Refusal(ErrorCode.RATE_LIMITED, "too many requests; slow down")
            if message is None:
                raise Refusal(ErrorCode.BAD_MESSAGE, "send JSON in a text frame, not a binary one")
            request = parse_request(message)
            kind = type(request)
            if not connection.player_id and kind is not Hello:
                raise Refusal(ErrorCode.HELLO_FIRST, "say hello first")
            self._tally.requests[kind] += 1
            if not (kind in self.shortcuts and self.shortcuts[kind](connection, request)):
                self.handle(connection, request)
        except Exception as error:
            # Through the loop, so that a flood of refusals gives other connections their turns.
            re = None if message is None else id_of(message)
            asyncio.get_running_loop().call_soon(self.refuse, connection, error, re)

    def handle(self, connection: Connection, request: Request) -> None:
        self._background.spawn(self._handle(connection, request))

    def refuse(self, connection: Connection, error: Exception, re: RequestId | None) -> None:
        if not isinstance(error, Refusal):
            log.error("a request failed", exc_info=error)
            error = Refusal(ErrorCode.INTERNAL, "the server failed at this request")
        self._tally.refusals[error.code] += 1
        connection.forget_afterwards()
        connection.answered(reply_frame(Error(code=error.code, message=error.message), re))

    async def _handle(self, connection: Connection, request: Request) -> None:
        guessing = self._is_guess(connection, request)
        try:
            if guessing:
                self._limits.connection_guesses.require_some(connection.number)
                self._limits.address_guesses.require_some(connection.address)
            reply = await self.handlers[type(request)](connection, request)
            frame = reply_frame(reply, request.id)
        except Exception as error:
            if guessing and isinstance(error, Refusal) and error.code == ErrorCode.NOT_FOUND:
                self._limits.connection_guesses.charge(connection.number)
                self._limits.address_guesses.charge(connection.address)
            self.refuse(connection, error, request.id)
        else:
            connection.answered(frame)

    def _is_guess(self, connection: Connection, request: Request) -> bool:
        """Whether a request names a code that its connection is not known to have."""
        field = self._code_field.get(type(request))
        if field is None or (code := getattr(request, field)) is None:
            return False
        return f"{field}:{code}" not in connection.following and code not in connection.seats
