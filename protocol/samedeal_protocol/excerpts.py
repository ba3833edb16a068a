"""Large fields: a reader says which rows they look at, and is sent those."""

from typing import Annotated

from pydantic import Field

from samedeal_protocol.wire import Part, Strict

SMALL_FIELD = 16
"""The most players of a race or a tournament whose lists are always whole."""
MAX_LEADERS, MAX_PAGE = 25, 100


class Window(Strict):
    """The rows wanted of a large field. The reader's own and its two neighbours always come."""

    leaders: Annotated[int, Field(ge=0, le=MAX_LEADERS)] = 3
    """How many rows from the top."""
    limit: Annotated[int, Field(ge=0, le=MAX_PAGE)] = 0
    """How many rows the page has."""
    offset: Annotated[int, Field(ge=0, le=2**31)] = 0
    """How many matching rows come before the page. Too many gives the last page."""
    search: Annotated[str, Field(max_length=64)] | None = None
    """Page only through names that hold this text, whatever its case and accents."""
    byes: bool = True
    """Whether a page of a round's tables has those with no race."""


class Excerpt(Part):
    """Says that a list holds only some of its rows, in their order."""

    total: int
    """How many rows the whole list has."""
    matches: int
    """How many of them fit the window's `search`."""
    offset: int
    page: list[int]
    """Which of the rows sent make up the window's page, each by its index from 0."""


DEFAULT_WINDOW = Window()
