"""A page's token over HTTP: the cookie that outlasts script storage, and the private link's QR.

Only `/identity` reads the cookie. No WebSocket or other route does, so it gives no other site a way
to act as the player. A token travels in `Authorization`, which proxies leave out of their logs.
"""

import re
from functools import partial
from typing import NamedTuple

import segno
from pydantic_core import to_json

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.site.qr import QR_COST

PATH = "/identity"
PAGE_HEADER = "Samedeal-Page"
"""The page's origin. Another site's page needs a preflight to send it, and none is ever granted."""
COOKIE_LIFE = 400 * 24 * 3600
"""Seconds. Browsers keep none for longer."""

_ORIGIN = re.compile(r"(https?)://(?:[\w.-]{1,253}|\[[\w:.]{2,45}\])(?::(\d{1,5}))?", re.ASCII)
_TOKEN = re.compile(r"p[0-9a-f]{12}\.[\w-]{1,128}", re.ASCII)
_PRIVATE = {"Cross-Origin-Resource-Policy": "same-origin"}


class PageOrigin(NamedTuple):
    """Where the browser is, which behind a proxy the node cannot see for itself."""

    origin: str
    secure: bool
    port: int

    @property
    def cookie(self) -> str:
        """Ports share their cookies. The prefix bars a sibling domain from setting this one."""
        return f"{'__Host-' if self.secure else ''}samedeal-{self.port}"

    @property
    def framed_cookie(self) -> str:
        """Under one site a browser may hold both, and two of one name are not believed."""
        return f"{self.cookie}-framed"


def expose(net: Net) -> None:
    net.routes.add(PATH, recall)
    net.routes.add(f"{PATH}/keep", keep)
    net.routes.add(f"{PATH}/qr", partial(private_qr, net))


async def recall(request: HttpRequest) -> HttpResponse:
    page = _own_page(request)
    return _json({"token": _kept(request, page.cookie) or _kept(request, page.framed_cookie)})


def _kept(request: HttpRequest, name: str) -> str | None:
    pairs = ";".join(request.headers.get_all("Cookie")).split(";")
    found = [pair.partition("=")[2] for pair in pairs if pair.strip().startswith(f"{name}=")]
    # A second of the name was set by somebody else, and nothing says which is ours.
    return found[0] if len(found) == 1 and _TOKEN.fullmatch(found[0]) else None


async def keep(request: HttpRequest) -> HttpResponse:
    page = _own_page(request)
    name, rules = page.cookie, "SameSite=Strict"
    scope = "Path=/; Secure" if page.secure else f"Path={PATH}"
    if "framed" in request.query:
        # The one kind that is allowed in another site's frame. It is kept apart for each such site.
        name = page.framed_cookie
        rules = "SameSite=None; Partitioned" + ("" if page.secure else "; Secure")
    lasting = f"Max-Age={COOKIE_LIFE}; HttpOnly; {rules}; {scope}"
    return _json({}, {"Set-Cookie": f"{name}={_token(request)}; {lasting}"})


async def private_qr(net: Net, request: HttpRequest) -> HttpResponse:
    """Rows of `0` and `1`, since an image's address would have to hold the token."""
    page = _own_page(request)
    link = f"{net.public_url or page.origin}/#token={_token(request)}"
    net.limits.costly(request.address)(QR_COST)
    code = segno.make_qr(link, error="m", mask=2)
    return _json({"rows": ["".join(map(str, row)) for row in code.matrix_iter(border=4)]})


def _own_page(request: HttpRequest) -> PageOrigin:
    """`ORIGINS` does not count here: those sites may play, but not as this one's visitor."""
    named = _ORIGIN.fullmatch(request.header(PAGE_HEADER))
    origin, host = request.header("Origin"), request.header("Host")
    if (
        named is None
        or request.header("Sec-Fetch-Site") not in ("", "same-origin")
        or origin not in ("", f"{named[1]}://{host}")
    ):
        raise Refusal(ErrorCode.NOT_ALLOWED, "only this site's own pages may ask this")
    secure = named[1] == "https"
    return PageOrigin(named[0], secure, int(named[2] or (443 if secure else 80)))


def _token(request: HttpRequest) -> str:
    token = request.header("Authorization").removeprefix("Bearer ")
    if not _TOKEN.fullmatch(token):
        raise Refusal(ErrorCode.BAD_MESSAGE, "Authorization: must be Bearer and a player's token")
    return token


def _json(value: object, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(to_json(value), "application/json", headers=_PRIVATE | (headers or {}))
