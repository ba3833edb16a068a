"""From a request's text to its one reply."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias, TypeVar

import structlog

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Error
from samedeal_protocol.requests import id_of, parse_request
from samedeal_protocol.requests.players import Hello
from samedeal_protocol.wire import Event, Request
from samedeal_server.gateway.connection import Connection, Waiting
from samedeal_server.gateway.limits import Limits
from samedeal_server.gateway.picture import Picture, reply_frame
from samedeal_server.gateway.tally import Tally

R = TypeVar("R", bound=Request)
Reply: TypeAlias = Event | Picture

CODE_FIELDS = ("race", "tournament")

log = structlog.get_logger()


class Dispatcher:
    def __init__(self, limits: Limits, tally: Tally) -> None:
        self.handlers: dict[type[Request], Callable[[Connection, Any], Awaitable[Reply]]] = {}
        self._code_field: dict[type[Request], str | None] = {}
        self._limits, self._tally = limits, tally

    def on(self, kind: type[R], handler: Callable[[Connection, R], Awaitable[Reply]]) -> None:
        """A handler returns the reply or raises a `Refusal`. Its caller has said `hello`."""
        self.handlers[kind] = handler
        self._code_field[kind] = next((f for f in CODE_FIELDS if f in kind.model_fields), None)

    async def answer(self, connection: Connection, waiting: Waiting) -> bytes:
        message, in_time = waiting
        guessing = False
        try:
            if not in_time:
                raise Refusal(ErrorCode.RATE_LIMITED, "too many requests; slow down")
            if message is None:
                raise Refusal(ErrorCode.BAD_MESSAGE, "send JSON in a text frame, not a binary one")
            request = parse_request(message)
            kind = type(request)
            if not connection.greeted and kind is not Hello:
                raise Refusal(ErrorCode.HELLO_FIRST, "say hello first")
            if guessing := self._is_guess(connection, request):
                self._limits.connection_guesses.require_some(connection.number)
                self._limits.address_guesses.require_some(connection.address)
            self._tally.requests[kind] += 1
            return reply_frame(await self.handlers[kind](connection, request), request.id)
        except Refusal as refusal:
            error = Error(code=refusal.code, message=refusal.message)
        except Exception:
            log.exception("a request failed")
            error = Error(code=ErrorCode.INTERNAL, message="the server failed at this request")
        connection.forget_afterwards()
        if guessing and error.code == ErrorCode.NOT_FOUND:
            self._limits.connection_guesses.charge(connection.number)
            self._limits.address_guesses.charge(connection.address)
        self._tally.refusals[error.code] += 1
        return reply_frame(error, None if message is None else id_of(message))

    def _is_guess(self, connection: Connection, request: Request) -> bool:
        """Whether a request names a code that its connection is not known to have."""
        field = self._code_field[type(request)]
        if field is None or (code := getattr(request, field)) is None:
            return False
        return f"{field}:{code}" not in connection.following and code not in connection.seats
