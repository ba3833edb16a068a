"""The web client: its pages, its files, and QR codes of its links."""

import io
import re
from functools import lru_cache, partial
from http import HTTPStatus
from pathlib import Path

import segno

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.documents import Document
from samedeal_server.net.http import ASK_FIRST, HttpRequest, HttpResponse
from samedeal_server.net.limits import Limits
from samedeal_server.net.net import Net
from samedeal_server.site.assets import FOR_GOOD, TYPES, Assets, assets_in

PAGES = {
    r"": "home",
    r"/r/[^/]+": "race",
    r"/r/[^/]+/replay": "replay",
    r"/live": "live",
    r"/tv": "tv",
    r"/(leaderboards|quick|p/[^/]+)": "ladder",
    r"/(tournaments|t/[^/]+)(/.+)?": "tournaments",
}
"""Each address with its folder in the client, as in the client's `shell/routes.js`."""

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
GUARDS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
    "Cache-Control": ASK_FIRST,
}
SHARED_LINK = re.compile(r"https?://[\w.:\[\]-]{1,260}/[rt]/[A-Z0-9]{6}", re.ASCII)
QR_COST = 50_000
"""Drawing one takes about as long as making so many bytes of a replay."""


def expose(net: Net, folder: Path) -> None:
    assets, add = assets_in(folder), net.routes.add
    add(r"/static/(?:(?P<edition>[0-9a-f]{12})/)?(?P<name>.+)", partial(file, assets))
    add(r"/qr\.svg", partial(qr_code, net.limits))
    for address, name in PAGES.items():
        add(f"{address}/?", partial(page, assets.page(f"pages/{name}/index.js")))
    add(r".*", partial(no_such_page, assets.page(None)))


async def page(html: Document, request: HttpRequest) -> HttpResponse:
    return HttpResponse.of(html, request, GUARDS)


async def no_such_page(html: Document, request: HttpRequest) -> HttpResponse:
    if "text/html" not in request.header("Accept"):
        raise Refusal(ErrorCode.NOT_FOUND, "there is no such page")
    return HttpResponse.of(html, request, GUARDS, HTTPStatus.NOT_FOUND)


async def file(assets: Assets, request: HttpRequest) -> HttpResponse:
    if (asset := assets.files.get(request.parts["name"])) is None:
        raise Refusal(ErrorCode.NOT_FOUND, "there is no such file")
    # During an upgrade a page of one release may ask a node of another, whose file must not stick.
    keeping = FOR_GOOD if request.parts["edition"] == assets.edition else ASK_FIRST
    return HttpResponse.of(asset, request, {**GUARDS, "Cache-Control": keeping})


async def qr_code(limits: Limits, request: HttpRequest) -> HttpResponse:
    url = request.query.get("url", "")
    if not SHARED_LINK.fullmatch(url):
        raise Refusal(ErrorCode.BAD_MESSAGE, "url: must be the link of a race or a tournament")
    charge = limits.costly(request.address)
    charge(QR_COST)
    return HttpResponse.of(_drawn(url), request, {**GUARDS, "Cache-Control": FOR_GOOD})


@lru_cache(maxsize=256)
def _drawn(url: str) -> Document:
    drawing = io.BytesIO()
    # Choosing the best of the eight masks takes most of the time, and any of them scans.
    code = segno.make_qr(url, error="m", mask=2)
    code.save(drawing, kind="svg", border=3, dark="#10201a", light="#fff", omitsize=True)
    return Document(drawing.getvalue(), TYPES[".svg"])
