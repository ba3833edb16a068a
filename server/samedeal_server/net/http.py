"""Plain HTTP: a table of routes, each answering GET and HEAD."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import TypeAlias
from urllib.parse import parse_qsl, unquote

import structlog
from websockets import http11
from websockets.datastructures import Headers

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.documents import Document

STATUSES: dict[str, HTTPStatus] = {
    ErrorCode.BAD_MESSAGE: HTTPStatus.BAD_REQUEST,
    ErrorCode.NOT_FOUND: HTTPStatus.NOT_FOUND,
    ErrorCode.NOT_ALLOWED: HTTPStatus.FORBIDDEN,
    ErrorCode.RATE_LIMITED: HTTPStatus.TOO_MANY_REQUESTS,
    ErrorCode.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}
ASK_FIRST = "no-cache"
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
        if status == HTTPStatus.OK and tag in request.header("If-None-Match"):
            status = HTTPStatus.NOT_MODIFIED
        return cls(body, document.content_type, status, headers)

    @classmethod
    def refusing(cls, refusal: Refusal) -> "HttpResponse":
        status = STATUSES.get(refusal.code, HTTPStatus.CONFLICT)
        return cls(f"{refusal.message}\n".encode(), status=status)


Route: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponse]]


class Routes:
    """The first pattern that matches the whole path answers. A `Refusal` becomes its status."""

    def __init__(self) -> None:
        self._table: list[tuple[re.Pattern[str], Route]] = []

    def add(self, pattern: str, route: Route) -> None:
        self._table.append((re.compile(pattern), route))

    async def answer(self, request: http11.Request, address: str) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            status, allow = HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": "GET, HEAD"}
            return HttpResponse(b"only GET and HEAD are served\n", status=status, headers=allow)
        quoted, _, query = request.path.partition("?")
        path = unquote(quoted)
        try:
            for pattern, route in self._table:
                if match := pattern.fullmatch(path):
                    fields, parts = (
                        dict(parse_qsl(query, keep_blank_values=True)),
                        match.groupdict(),
                    )
                    return await route(HttpRequest(path, fields, request.headers, address, parts))
            raise Refusal(ErrorCode.NOT_FOUND, "there is no such page")
        except Refusal as refusal:
            return HttpResponse.refusing(refusal)
        except Exception:
            log.exception("a page failed")
            return HttpResponse(b"the server failed\n", status=HTTPStatus.INTERNAL_SERVER_ERROR)
