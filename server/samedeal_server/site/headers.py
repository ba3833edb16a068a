"""What the site's answers tell a browser: what they may load, who may frame them, and how long
they may be kept.
"""

import re
from collections.abc import Iterable

import structlog

from samedeal_server.net.http import ASK_FIRST

LOAD_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'"
NO_FRAMES = "frame-ancestors 'none'"

_SITE = re.compile(r"\*|[a-z][a-z\d+.-]*://[a-z\d.-]+(:\d{1,5})?", re.ASCII)

log = structlog.get_logger()


def frame_rule(origins: Iterable[str]) -> str:
    """Lets these sites frame a page. Anything but a site could mean more in a policy."""
    sites = []
    for origin in origins:
        if _SITE.fullmatch(site := origin.rstrip("/").lower()):
            sites.append(site)
        else:
            log.warning(
                f"SAMEDEAL_ORIGINS: {origin!r} may not frame the game. Give a site's address in "
                "ASCII, with its scheme and no path or wildcard, like https://club.example"
            )
    return f"frame-ancestors {' '.join(sites)}" if sites else NO_FRAMES


def guards(frames: str) -> dict[str, str]:
    return {
        "Content-Security-Policy": (
            f"{LOAD_NOTHING}; {frames}; script-src 'self'; style-src 'self'; img-src 'self'; "
            "connect-src 'self'; manifest-src 'self'"
        ),
        "Referrer-Policy": "same-origin",
        "Cache-Control": ASK_FIRST,
    }


GUARDS = guards(NO_FRAMES)
FOR_GOOD = {**GUARDS, "Cache-Control": "public, max-age=31536000, immutable"}
