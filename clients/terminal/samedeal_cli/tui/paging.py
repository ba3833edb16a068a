"""A long list of players, a page at a time, whether the server sends all of it or an excerpt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.text import Text

from samedeal_cli.running import plain
from samedeal_protocol.excerpts import MAX_PAGE, Excerpt, Window
from samedeal_server.excerpts import choose_rows

T = TypeVar("T")

LONGEST_SEARCH = 64


@dataclass(frozen=True)
class Listing(Generic[T]):
    rows: Sequence[T]
    """All that are at hand, in order: the leaders, the page and the reader's own."""
    excerpt: Excerpt
    own: int | None

    @property
    def page(self) -> list[T]:
        return [self.rows[index] for index in self.excerpt.page]

    @property
    def shown(self) -> list[T]:
        return self.with_own(self.excerpt.page)

    def with_own(self, indexes: Sequence[int]) -> list[T]:
        own = [] if self.own is None else [self.own]
        return [self.rows[index] for index in sorted({*indexes, *own})]


class Pager:
    def __init__(self) -> None:
        self.number, self.size, self.search = 0, 1, ""
        """Pages are numbered from 0."""
        self._total = self._matches = 0

    @property
    def needed(self) -> bool:
        return self._total > self.size or bool(self.search)

    @property
    def last(self) -> int:
        return max(0, self._matches - 1) // self.size

    def fit(self, rows: int) -> None:
        """The row that was at the top stays in view."""
        size = max(1, min(rows, MAX_PAGE))
        self.number, self.size = self.number * self.size // size, size

    def turn(self, pages: int) -> None:
        self.number = max(0, min(min(self.number, self.last) + pages, self.last))

    def find(self, text: str) -> None:
        self.number, self.search = 0, text[:LONGEST_SEARCH]

    def window(self, leaders: int = 0) -> Window:
        offset, search = self.number * self.size, self.search or None
        return Window(leaders=leaders, limit=self.size, offset=offset, search=search)

    def listing(
        self, rows: Sequence[T], names: Sequence[str], own: int | None, excerpt: Excerpt | None
    ) -> Listing[T]:
        """A list that came whole is paged here, as the server would have."""
        if excerpt is None:
            chosen, excerpt = choose_rows(names, self.window(), None)
            excerpt = excerpt.model_copy(update={"page": chosen})
        self._total, self._matches = excerpt.total, excerpt.matches
        return Listing(rows, excerpt, own)

    def caption(self, excerpt: Excerpt) -> list[Text]:
        """Which rows these are, and the keys for others, each of which can be clicked."""
        if not self.needed:
            return []
        where = f"{excerpt.total} players"
        if excerpt.page:
            where = (
                f"{excerpt.offset + 1}–{excerpt.offset + len(excerpt.page)} of {excerpt.matches}"
            )
        if self.search:
            where = f"{where if excerpt.matches else 'Nobody'}: {plain(self.search)}"
        other = _key("esc", "back", " all") if self.search else _key("/", "search", " search")
        keys = _key("PgUp", "turn(-1)"), _key("PgDn", "turn(1)"), other
        return [Text(where, "dim"), Text("  ").join(keys)]


def _key(key: str, action: str, words: str = "") -> Text:
    return Text.assemble((key, "bold"), (words, "dim")).on(click=f"screen.{action}")
