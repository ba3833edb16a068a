"""Plain HTTP: a table of routes, each answering GET and HEAD."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from http import HTTPStatus
from typing import NamedTuple, TypeAlias
from urllib.parse import parse_qsl, unquote

import structlog
from websockets import http11
from websockets.datastructures import Headers

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Error
from samedeal_protocol.resources import STATUSES
from samedeal_server.documents import JSON, Document

ASK_FIRST = "no-cache"
ANY_SITE = {"Access-Control-Allow-Origin": "*", "Access-Control-Expose-Headers": "*"}
PREFLIGHT = {
    "Allow": "GET, HEAD, OPTIONS",
    "Access-Control-Allow-Methods": "GET, HEAD",
    "Access-Control-Allow-Headers": "*",
    "Access-Control-Max-Age": "86400",
}
TRY_LATER = {ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE}
RETRY_AFTER = {"Retry-After": "5"}
PASTED_END = "[^A-Za-z0-9]*"
"""Ends the pattern of an address that people share, for the marks that a chat takes along."""
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)

log = structlog.get_logger()


@dataclass(frozen=True)
class HttpRequest:
    path: str
    query: dict[str, str]
    headers: Headers
    address: str
    parts: dict[str, str]
    """What the route's named groups matched."""

    def header(self, name: str) -> str:
        return ", ".join(self.headers.get_all(name))


@dataclass(frozen=True)
class HttpResponse:
    body: bytes
    content_type: str = "text/plain; charset=utf-8"
    status: HTTPStatus = HTTPStatus.OK
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """Bytes of the body that are sent."""
        return 0 if self.status == HTTPStatus.NOT_MODIFIED else len(self.body)

    @classmethod
    def of(
        cls,
        document: Document,
        request: HttpRequest,
        headers: dict[str, str],
        status: HTTPStatus = HTTPStatus.OK,
    ) -> "HttpResponse":
        """Compressed if the client takes that, and with no body if it has the document already."""
        body, tag = document.body, document.tag
        headers = {
            "Cache-Control": ASK_FIRST,
            **headers,
            "ETag": f"W/{tag}",
            "Vary": "Accept-Encoding",
        }
        if _GZIP.search(request.header("Accept-Encoding")):
            body, headers["Content-Encoding"] = document.packed, "gzip"
        held = request.header("If-None-Match")
        if status == HTTPStatus.OK and (tag in held or held == "*"):
            status = HTTPStatus.NOT_MODIFIED
        return cls(body, document.content_type, status, headers)

    @classmethod
    def refusing(cls, refusal: Refusal, *, json: bool = False) -> "HttpResponse":
        """In words, or as the protocol's `error`."""
        status = HTTPStatus(STATUSES.get(refusal.code, STATUSES[ErrorCode.WRONG_PHASE])[0])
        headers = RETRY_AFTER if refusal.code in TRY_LATER else {}
        if json:
            error = Error(code=refusal.code, message=refusal.message)
            return cls(error.encode(), JSON, status, headers)
        return cls(f"{refusal.message}\n".encode(), status=status, headers=headers)


Route: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponse]]


class _Entry(NamedTuple):
    pattern: re.Pattern[str]
    route: Route
    shared: bool


class Routes:
    """The first pattern that matches the whole path answers. A `Refusal` becomes its status."""

    def __init__(self) -> None:
        self._table: list[_Entry] = []

    def add(self, pattern: str, route: Route, *, shared: bool = False) -> None:
        """A `shared` route is for programs, on any site: it allows CORS, and refuses in JSON."""
        self._table.append(_Entry(re.compile(pattern), route, shared))

    async def answer(self, request: http11.Request, address: str) -> HttpResponse:
        quoted, _, query = request.path.partition("?")
        path = unquote(quoted)
        route, shared, parts = self._find(path)
        if request.method in ("GET", "HEAD"):
            fields = dict(parse_qsl(query, keep_blank_values=True))
            asked = HttpRequest(path, fields, request.headers, address, parts)
            response = await _answer(route, asked, json=shared)
        elif shared and request.method == "OPTIONS":
            response = HttpResponse(b"", status=HTTPStatus.NO_CONTENT, headers=PREFLIGHT)
        else:
            refusal = Refusal(ErrorCode.NOT_ALLOWED, "only GET and HEAD are served")
            response = replace(
                HttpResponse.refusing(refusal, json=shared),
                status=HTTPStatus.METHOD_NOT_ALLOWED,
                headers={"Allow": PREFLIGHT["Allow"] if shared else "GET, HEAD"},
            )
        return replace(response, headers=response.headers | ANY_SITE) if shared else response

    def _find(self, path: str) -> tuple[Route, bool, dict[str, str]]:
        for pattern, route, shared in self._table:
            if match := pattern.fullmatch(path):
                return route, shared, match.groupdict()
        return _no_such_page, False, {}


async def _answer(route: Route, request: HttpRequest, *, json: bool) -> HttpResponse:
    try:
        return await route(request)
    except Refusal as refusal:
        return HttpResponse.refusing(refusal, json=json)
    except Exception:
        log.exception("a page failed")
        return HttpResponse.refusing(Refusal(ErrorCode.INTERNAL, "the server failed"), json=json)


async def _no_such_page(request: HttpRequest) -> HttpResponse:
    raise Refusal(ErrorCode.NOT_FOUND, "there is no such page")
