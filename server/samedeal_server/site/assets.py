"""The web client's files, held in memory and named by a digest of them all.

The digest is part of each file's address, so a browser may keep the files for good and still
gets a new release at once. Modules import each other by relative paths, and so stay in step.
"""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from posixpath import dirname, join, normpath, splitext

from samedeal_server.documents import Document

# `mimetypes` reads the system's tables, some of which are wrong about JavaScript.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
UNKNOWN_TYPE = "application/octet-stream"
"""For a file of a later edition."""

_IMPORT = re.compile(rb'^(?:import [^;]*? from|import) "(\.[^"]+)";', re.MULTILINE)
_STYLES = re.compile(rb'\bloadStyles\("(\.[^"]+)"')


class Assets:
    def __init__(self, contents: dict[str, bytes]) -> None:
        self.files = {
            name: Document(contents[name], TYPES.get(splitext(name)[1], UNKNOWN_TYPE))
            for name in sorted(contents)
        }
        listing = "".join(name + asset.tag for name, asset in self.files.items())
        self.edition = sha256(listing.encode()).hexdigest()[:12]

    @property
    def size(self) -> int:
        return sum(asset.size for asset in self.files.values())

    def text(self, name: str) -> str:
        return self.files[name].body.decode()

    def page(self, module: str | None) -> str:
        """The one HTML page. It names all that `module` needs, to save a round trip a level."""
        needed = self._needs([name for name in ("main.js", module) if name in self.files])
        hints = "".join(
            f'<link rel="modulepreload" href="/static/{name}" />'
            if name.endswith(".js")
            else f'<link rel="preload" as="style" href="/static/{name}" />'
            for name in needed
        )
        html = self.text("index.html").replace("</head>", f"{hints}</head>")
        return html.replace('"/static/', f'"/static/{self.edition}/')

    def _needs(self, modules: list[str]) -> list[str]:
        found = list(modules)
        for name in found:
            source = self.files[name].body
            for path in _IMPORT.findall(source) + _STYLES.findall(source):
                other = normpath(join(dirname(name), path.decode()))
                if other in self.files and other not in found:
                    found.append(other)
        return found


@cache
def assets_in(folder: Path) -> Assets:
    paths = (path for path in folder.rglob("*") if path.suffix in TYPES and path.is_file())
    return Assets({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})
