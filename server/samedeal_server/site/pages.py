"""The web client's pages."""

import re
from functools import partial
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote, urlencode

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.links import LONGEST, tidy_path
from samedeal_server.documents import Document
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.site import files, identity, installing, qr
from samedeal_server.site.assets import TYPES, assets_in
from samedeal_server.site.editions import Editions
from samedeal_server.site.headers import frame_rule, guards
from samedeal_server.site.previews.api import Previews
from samedeal_server.site.previews.subjects import Subjects

PAGES = {
    r"": "home",
    r"/r/[^/]+": "race",
    r"/r/[^/]+/replay": "replay",
    r"/(r|t)/[^/]+/broadcast": "broadcast",
    r"/c/[^/]+": "challenges",
    r"/c/[^/]+/replay": "replay",
    r"/daily(/.+)?": "challenges",
    r"/live": "live",
    r"/moderation": "moderation",
    r"/tv": "tv",
    r"/(leaderboards|quick|p/[^/]+)": "ladder",
    r"/(tournaments|t/[^/]+)(/.+)?": "tournaments",
}
"""Each address with its folder in the client, as in the client's `shell/routes.js`.

The service worker reads these patterns too, so they must mean the same in JavaScript.
"""
PREVIEW = "<!-- preview -->"
"""Where `index.html` takes its title and the tags that a chat reads."""


def expose(net: Net, folder: Path, subjects: Subjects) -> None:
    assets, add = assets_in(folder), net.routes.add
    net.edition = assets.edition
    files.expose(net, Editions(net.runtime, assets))
    frames = frame_rule(net.config.origins)
    headers = guards(frames)
    installing.expose(net, assets, PAGES, frames)
    qr.expose(net)
    identity.expose(net)
    previews = Previews(net, subjects, logo=assets.files["icons/192.png"].body)
    for address, name in PAGES.items():
        add(f"{address}/?", partial(page, previews, headers, assets.page(f"pages/{name}/index.js")))
    add(r"(?s).*", partial(no_such_page, previews, headers, assets.page(None)))


async def page(
    previews: Previews, headers: dict[str, str], html: str, request: HttpRequest
) -> HttpResponse:
    return HttpResponse.of(_with(await previews.tags(request), html), request, headers)


async def no_such_page(
    previews: Previews, headers: dict[str, str], html: str, request: HttpRequest
) -> HttpResponse:
    tidy = tidy_path(request.path[:LONGEST])
    if tidy != request.path and any(re.fullmatch(f"{address}/?", tidy) for address in PAGES):
        target = quote(tidy) + (f"?{urlencode(request.query)}" if request.query else "")
        return HttpResponse(b"", status=HTTPStatus.FOUND, headers={"Location": target})
    if "text/html" not in request.header("Accept"):
        raise Refusal(ErrorCode.NOT_FOUND, "there is no such page")
    document = _with(previews.plain_tags(request), html)
    return HttpResponse.of(document, request, headers, HTTPStatus.NOT_FOUND)


def _with(tags: str, html: str) -> Document:
    return Document(html.replace(PREVIEW, tags, 1).encode(), TYPES[".html"])
