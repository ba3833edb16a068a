"""The web client's files, held in memory and named by a digest of them all.

The digest is part of each file's address, so a browser may keep the files for good and still
gets a new release at once. Modules import each other by relative paths, and so stay in step.
"""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from posixpath import dirname, join, normpath

from samedeal_server.documents import Document

# `mimetypes` reads the system's tables, some of which are wrong about JavaScript.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
FOR_GOOD = "public, max-age=31536000, immutable"

_IMPORT = re.compile(rb'^(?:import [^;]*? from|import) "(\.[^"]+)";', re.MULTILINE)
_STYLES = re.compile(rb'\bloadStyles\("(\.[^"]+)"')


class Assets:
    def __init__(self, folder: Path) -> None:
        self.files = {
            path.relative_to(folder).as_posix(): Document(path.read_bytes(), TYPES[path.suffix])
            for path in sorted(folder.rglob("*"))
            if path.suffix in TYPES and path.is_file()
        }
        listing = "".join(name + asset.tag for name, asset in self.files.items())
        self.edition = sha256(listing.encode()).hexdigest()[:12]

    def page(self, module: str | None) -> Document:
        """The one HTML page. It names all that `module` needs, to save a round trip a level."""
        needed = self._needs(["main.js", *filter(None, [module])])
        hints = "".join(
            f'<link rel="modulepreload" href="/static/{name}" />'
            if name.endswith(".js")
            else f'<link rel="preload" as="style" href="/static/{name}" />'
            for name in needed
        )
        html = self.files["index.html"].body.decode().replace("</head>", f"{hints}</head>")
        return Document(
            html.replace('"/static/', f'"/static/{self.edition}/').encode(), TYPES[".html"]
        )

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
    return Assets(folder)
