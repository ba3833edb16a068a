"""Choosing the rows of a large field that one reader looks at."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from samedeal_protocol.excerpts import Excerpt, Window


def choose_rows(
    names: Sequence[str],
    window: Window,
    own: int | None,
    also: Iterable[int] = (),
    among: Sequence[int] | None = None,
) -> tuple[list[int], Excerpt]:
    """The rows to send, in order. `names` has the text of each row that a search looks through.

    A page is of all the rows, or only those `among`.
    """
    total = len(names)
    matches: Sequence[int] = range(total) if among is None else among
    if window.search:
        matches = [row for row in matches if fits(names[row], window)]
    offset, page = page_of(matches, window)
    near = () if own is None else range(max(own - 1, 0), min(own + 2, total))
    rows = sorted({*range(min(window.leaders, total)), *near, *page, *also})
    on_page = set(page)
    indexes = [index for index, row in enumerate(rows) if row in on_page]
    return rows, Excerpt(total=total, matches=len(matches), offset=offset, page=indexes)


def fits(name: str, window: Window) -> bool:
    return _folded(window.search or "") in _folded(name)


def page_of(matches: Sequence[int], window: Window) -> tuple[int, Sequence[int]]:
    """The window's page of these rows, and how many come before it."""
    offset = window.offset
    if offset >= len(matches):
        offset = max(0, len(matches) - window.limit)
    return offset, matches[offset : offset + window.limit]


@lru_cache(maxsize=4096)
def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.strip()).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
