"""A link's preview, and the HTML tags that carry it."""

from hashlib import sha256
from html import escape
from typing import NamedTuple

WIDTH, HEIGHT = 1200, 630
ROWS = 4
"""How many players a picture has room for."""


class Row(NamedTuple):
    name: str
    rank: int | None = None
    score: str = ""


class Poster(NamedTuple):
    """All that a picture shows."""

    kicker: str
    headline: str
    """It stands alone if there is no `name`, or the font cannot draw it."""
    note: str
    name: str = ""
    named_headline: str = "{}"
    """The headline with a place for `name`."""
    rows: tuple[Row, ...] = ()
    others: int = 0
    """How many players there are besides `rows`."""

    @property
    def digest(self) -> str:
        return sha256(repr(self).encode()).hexdigest()[:12]


class Preview(NamedTuple):
    title: str
    description: str
    poster: Poster
    subject: str = "site"
    """What the picture's address calls it, such as `r/K7M2QX`."""

    @property
    def size(self) -> int:
        return 4 * len(repr(self))


PLAIN = Preview(
    "Same Deal",
    "Race your friends at solitaire, everyone on the same deal. No sign-up.",
    Poster("Aces Up · Vegas", "Race your friends at solitaire", "Same cards, same clock."),
)
DAILY = PLAIN._replace(
    title="The daily deal",
    description="One solitaire deal a day, the same for everyone. One try, and no sign-up.",
)


def tags_of(preview: Preview, site: str | None, path: str) -> str:
    """`site` is the server's own address. Without it there can be no absolute links."""
    title = preview.title if preview == PLAIN else f"{preview.title} · {PLAIN.title}"
    graph = {
        "type": "website",
        "site_name": PLAIN.title,
        "title": preview.title,
        "description": preview.description,
    }
    if site:
        graph |= {
            "url": site + path,
            # Chats keep a picture by its address, so that changes whenever the picture does.
            "image": f"{site}/preview/{preview.subject}.png?v={preview.poster.digest}",
            "image:type": "image/png",
            "image:width": str(WIDTH),
            "image:height": str(HEIGHT),
            "image:alt": preview.title,
        }
    tags = [
        f"<title>{escape(title)}</title>",
        f'<meta name="description" content="{escape(preview.description)}" />',
        *(f'<meta property="og:{key}" content="{escape(text)}" />' for key, text in graph.items()),
        '<meta name="twitter:card" content="summary_large_image" />',
    ]
    return "\n    ".join(tags)
