"""Gives each page its preview's tags, and serves the pictures that they name."""

import re
from functools import partial
from urllib.parse import quote

import structlog

from samedeal_protocol.codes import read_code
from samedeal_protocol.errors import Refusal
from samedeal_server.documents import Document
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.runtime.workers import Workers
from samedeal_server.site.assets import TYPES
from samedeal_server.site.headers import GUARDS
from samedeal_server.site.previews.drawing import draw
from samedeal_server.site.previews.preview import DAILY, PLAIN, Preview, tags_of
from samedeal_server.site.previews.subjects import Subjects

SUBJECT = r"(?P<kind>[crt])/(?P<code>[^/]{1,64})"
LINK = re.compile(rf"/{SUBJECT}(?P<rest>/.*)?")
LOOKUP_COST, PICTURE_COST = 10_000, 2_000_000
"""Each takes about as long as making so many bytes of a replay."""
WAITING = 32

log = structlog.get_logger()


class Previews:
    def __init__(self, net: Net, subjects: Subjects, logo: bytes) -> None:
        self._limits, self._site_of, self._built = net.limits, net.site_of, net.runtime.built
        self._subjects, self._logo = subjects, logo
        self._painters = Workers("the painter of previews", 1, WAITING, stay=False)
        net.runtime.background.spawn(self._painters.run())
        net.routes.add(rf"/preview/(?:site|{SUBJECT})\.png", self.picture)

    async def tags(self, request: HttpRequest) -> str:
        """Whatever goes wrong, the page must still load, and then says so itself."""
        try:
            if link := LINK.fullmatch(request.path):
                return await self._own_tags(request, link)
        except Refusal:
            pass
        except Exception:
            log.exception("a preview failed")
        return self.plain_tags(request)

    def plain_tags(self, request: HttpRequest) -> str:
        preview = DAILY if request.path.split("/")[1:2] == ["daily"] else PLAIN
        return tags_of(preview, self._site_of(request), quote(request.path))

    async def picture(self, request: HttpRequest) -> HttpResponse:
        """Always of the subject as it is now, whichever version the address names."""
        charge, kind = self._limits.costly(request.address), request.parts["kind"]
        preview = PLAIN
        if kind:
            preview = await self._find(request, kind, read_code(request.parts["code"]))

        async def build() -> Document:
            charge(PICTURE_COST)
            png = await self._painters.call(partial(draw, preview.poster, self._logo))
            return Document(png, TYPES[".png"])

        picture = await self._built.get(("poster", preview.poster), build)
        response = HttpResponse.of(picture, request, GUARDS)
        charge(response.size)
        return response

    async def _own_tags(self, request: HttpRequest, link: re.Match[str]) -> str:
        kind, code, rest = link["kind"], read_code(link["code"]), (link["rest"] or "").rstrip("/")
        query = "?result" if kind == "r" and not rest and "result" in request.query else ""
        preview = await self._find(request, kind, code, newest=not (rest or query))
        if rest == "/replay":
            preview = preview._replace(title=f"Replay: {preview.title}")
        return tags_of(preview, self._site_of(request), f"/{kind}/{code}{quote(rest)}{query}")

    async def _find(
        self, request: HttpRequest, kind: str, code: str, *, newest: bool = False
    ) -> Preview:
        self._limits.costly(request.address)(LOOKUP_COST)
        with self._limits.guessing(request.address):
            if kind == "r":
                return await self._subjects.race(code, newest=newest)
            if kind == "c":
                return await self._subjects.challenge(code)
            return await self._subjects.tournament(code)
