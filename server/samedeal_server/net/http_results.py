"""The results that any site may read, under `/api`. Each feature answers for its own."""

import re
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial
from typing import TypeAlias

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.resources import PARAMETER, R, Resource
from samedeal_protocol.wire import Event
from samedeal_server.documents import Document
from samedeal_server.net.dispatch import EACH_TURN
from samedeal_server.net.http import PASTED_END, HttpRequest, HttpResponse, Routes
from samedeal_server.net.limits import Limits
from samedeal_server.runtime.turnstile import Turnstile

Charge: TypeAlias = Callable[[int], None]
Query: TypeAlias = Callable[[R, Charge], Awaitable[Event]]
"""It is given no player, and charges for any work that the size of its answer does not show."""

CODES = {"race", "tournament", "challenge"}
"""An address with one of these comes under the limit on guessing."""
ASKING_COST, BYTE_COST = 20_000, 3
"""A request, and each byte of its answer, take about as long as so many bytes of a replay."""


class HttpResults:
    def __init__(self, routes: Routes, limits: Limits) -> None:
        self._routes, self._limits = routes, limits
        self._turnstile = Turnstile(EACH_TURN)

    def on(self, resource: Resource[R], query: Query[R]) -> None:
        pattern = PARAMETER.sub(_group, resource.path)
        self._routes.add(
            f"{pattern}(?:/{PASTED_END})?", partial(self._answer, resource, query), shared=True
        )

    def refuse_the_rest(self) -> None:
        """Follows the last `on`."""

        async def unknown(request: HttpRequest) -> HttpResponse:
            raise Refusal(ErrorCode.NOT_FOUND, "there is no such address; /openapi.json lists them")

        self._routes.add(r"(?s)/api(?:/.*)?", unknown, shared=True)

    async def _answer(
        self, resource: Resource[R], query: Query[R], request: HttpRequest
    ) -> HttpResponse:
        # Paid first, so that a refusal costs too, and a crowd of requests cannot all slip in.
        charge = self._limits.costly(request.address)
        charge(ASKING_COST)
        asked = resource.read(request.parts, request.query)
        await self._turnstile.wait()
        guess = CODES & request.parts.keys()
        with self._limits.guessing(request.address) if guess else nullcontext():
            json = (await query(asked, charge)).encode()
        charge(BYTE_COST * len(json))
        return HttpResponse.of(Document(json), request, {})


def _group(parameter: re.Match[str]) -> str:
    """A code or an id may come as its whole link, whose slashes have been unquoted by now."""
    link = "(?:.{0,200}?/[rtcp]/)?" if parameter[1] in {*CODES, "player"} else ""
    return f"(?P<{parameter[1]}>{link}[^/]+)"
