"""Serves the web client's files, each from the edition that its address names."""

import re
from functools import partial

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.site.editions import Editions
from samedeal_server.site.headers import FOR_GOOD, GUARDS

ENTRY_POINT = re.compile(r"pages/[^/]+/index\.js|shell/settings\.js")
"""What an open page imports on first use."""
RETIRED = "shell/retired.js"


def expose(net: Net, editions: Editions) -> None:
    net.routes.add(r"/static/(?:(?P<edition>[0-9a-f]{12})/)?(?P<name>.+)", partial(file, editions))


async def file(editions: Editions, request: HttpRequest) -> HttpResponse:
    assets, name, headers = editions.own, request.parts["name"], GUARDS
    try:
        if edition := request.parts["edition"]:
            assets, headers = await editions.find(edition), FOR_GOOD
    except Refusal as refusal:
        if refusal.code != ErrorCode.NOT_FOUND:
            raise
        # The page's own files are gone, and these modules would not fit the ones that it has.
        if ENTRY_POINT.fullmatch(name):
            name = RETIRED
    if (asset := assets.files.get(name)) is None:
        raise Refusal(ErrorCode.NOT_FOUND, "there is no such file")
    return HttpResponse.of(asset, request, headers)
