"""QR codes of the site's own links."""

import io
import re
from functools import lru_cache, partial

import segno

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.documents import Document
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.limits import Limits
from samedeal_server.net.net import Net
from samedeal_server.site.assets import TYPES
from samedeal_server.site.headers import FOR_GOOD

SHARED_LINK = re.compile(r"https?://[\w.:\[\]-]{1,260}/[crt]/[A-Z0-9]{6}", re.ASCII)
QR_COST = 50_000
"""Drawing one takes about as long as making so many bytes of a replay."""


def expose(net: Net) -> None:
    net.routes.add(r"/qr\.svg", partial(qr_code, net.limits))


async def qr_code(limits: Limits, request: HttpRequest) -> HttpResponse:
    url = request.query.get("url", "")
    if not SHARED_LINK.fullmatch(url):
        raise Refusal(
            ErrorCode.BAD_MESSAGE, "url: must be the link of a race, a challenge or a tournament"
        )
    charge = limits.costly(request.address)
    charge(QR_COST)
    return HttpResponse.of(_drawn(url), request, FOR_GOOD)


@lru_cache(maxsize=256)
def _drawn(url: str) -> Document:
    drawing = io.BytesIO()
    # Choosing the best of the eight masks takes most of the time, and any of them scans.
    code = segno.make_qr(url, error="m", mask=2)
    code.save(drawing, kind="svg", border=3, dark="#10201a", light="#fff", omitsize=True)
    return Document(drawing.getvalue(), TYPES[".svg"])
