"""What lets the site be put on a home screen: its manifest, and its service worker."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable
from functools import partial
from hashlib import sha256

from samedeal_server.documents import Document
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Net
from samedeal_server.site.assets import TYPES, Assets
from samedeal_server.site.headers import GUARDS, LOAD_NOTHING

_STYLE = re.compile(r'<link rel="stylesheet" href="/static/([^"]+)" />')
_SCRIPT = re.compile(r'<script src="/static/([^"]+)"></script>')


def expose(net: Net, assets: Assets, pages: Iterable[str], frames: str) -> None:
    """Browsers look for newer versions of both where they first found them, so neither address
    names an edition.
    """
    net.routes.add(r"/manifest\.webmanifest", partial(_serve, assets.files["manifest.webmanifest"]))
    net.routes.add(r"/service-worker\.js", partial(_serve, service_worker(assets, pages, frames)))


async def _serve(document: Document, request: HttpRequest) -> HttpResponse:
    return HttpResponse.of(document, request, GUARDS)


def service_worker(assets: Assets, pages: Iterable[str], frames: str) -> Document:
    """The offline page is a part of the script, so there is no cache to go stale."""
    html, policy = offline_page(assets)
    site = {"pages": f"^(?:{'|'.join(pages)})/?$", "html": html, "policy": f"{policy}; {frames}"}
    source = f"{assets.text('offline/worker.js')}\nserve({json.dumps(site)});\n"
    return Document(source.encode(), TYPES[".js"])


def offline_page(assets: Assets) -> tuple[str, str]:
    """The page with its styles and script inside it, and a policy that allows just those."""
    html, policy = assets.text("offline/page.html"), f"{LOAD_NOTHING}; connect-src 'self'"
    for tag, pattern in ("style", _STYLE), ("script", _SCRIPT):
        policy += f"; {tag}-src"
        for link in pattern.finditer(html):
            # A browser hashes the text as it parses it, with plain line feeds.
            text = assets.text(link[1]).replace("\r\n", "\n")
            html = html.replace(link[0], f"<{tag}>{text}</{tag}>")
            policy += f" 'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
    return html, policy
