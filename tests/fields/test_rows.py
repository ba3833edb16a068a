"""Which rows of a list one reader is sent."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samedeal_protocol.excerpts import Window
from samedeal_server.excerpts import choose_rows

NAMES = [f"P{number:02}" for number in range(50)]


def chosen(own=None, also=(), names=NAMES, **window):
    """The rows sent, those of the page, and the excerpt."""
    rows, excerpt = choose_rows(names, Window(**window), own, also)
    return rows, [rows[index] for index in excerpt.page], excerpt


@pytest.mark.parametrize(
    ("own", "rows"),
    [
        (None, [0, 1, 2]),
        (0, [0, 1, 2]),
        (3, [0, 1, 2, 3, 4]),
        (20, [0, 1, 2, 19, 20, 21]),
        (49, [0, 1, 2, 48, 49]),
    ],
)
def test_a_reader_gets_the_leaders_and_their_neighbours(own, rows):
    assert chosen(own)[:2] == (rows, [])


def test_a_page_is_told_apart_from_the_rows_that_come_anyway():
    rows, page, excerpt = chosen(11, [40, 0], leaders=1, offset=12, limit=3)
    assert (rows, page) == ([0, 10, 11, 12, 13, 14, 40], [12, 13, 14])
    assert (excerpt.total, excerpt.matches, excerpt.offset) == (50, 50, 12)


def test_the_last_page_may_be_short_and_one_beyond_it_gives_the_last_rows():
    assert chosen(offset=48, limit=4)[1] == [48, 49]
    for offset in 50, 2**31:
        _, page, excerpt = chosen(offset=offset, limit=4)
        assert (page, excerpt.offset) == ([46, 47, 48, 49], 46)


@pytest.mark.parametrize(
    ("search", "page"),
    [("zoe", [0, 1, 2]), (" ZOË ", [0, 1, 2]), ("strasse", [3]), ("[b].*", [4]), ("nobody", [])],
)
def test_a_search_ignores_case_and_accents_and_is_plain_text(search, page):
    names = ["Zoë", "ZOE", "Little Zoe\u0308", "Straße", "[b].*", "Bo"]
    _, found, excerpt = chosen(names=names, search=search, limit=10)
    assert (found, excerpt.matches, excerpt.total) == (page, len(page), 6)


@given(st.integers(0, 50), st.integers(1, 20), st.sampled_from([None, "1", " "]))
def test_the_pages_together_are_every_match_once(size, limit, search):
    wanted = [row for row in range(size) if (search or "").strip() in NAMES[row]]
    pages = (
        chosen(names=NAMES[:size], limit=limit, offset=offset, search=search)[1]
        for offset in range(0, len(wanted), limit)
    )
    assert [row for page in pages for row in page] == wanted
