"""Finding the move that lost a game, with verdicts that the test dictates."""

import pytest

from samedeal_server.solver.lines import Verdict
from samedeal_server.solver.review import SEARCHES, review, standing

VERDICTS = {"W": Verdict(True, 48, ("x4",)), "L": Verdict(False, 9, ()), "?": Verdict(None, 9, ())}


async def reviewed(course):
    """`course` has a letter for the deal and for each move. Also gives the searches made."""
    asked = []

    async def judge(moves):
        asked.append(len(moves))
        return VERDICTS[course[len(moves)]]

    found = await review("p", standing(["d"] * (len(course) - 1)), VERDICTS[course[0]], judge)
    return (found.outcome, found.winnable_until, found.lost_at), asked


def test_moves_that_were_taken_back_do_not_stand_and_the_rest_keep_their_numbers():
    assert standing(["d", "x1", "undo", "x2", "finish"]) == [(1, "d"), (4, "x2")]


@pytest.mark.parametrize(
    ("course", "expected"),
    [
        ("W", ("still_winnable", 0, None)),
        ("WWWW", ("still_winnable", 3, None)),
        ("WL", ("lost", 0, 1)),
        ("WWWLLLLL", ("lost", 2, 3)),
        ("??WWL", ("lost", 3, 4)),
        ("WW??LL", ("not_proven", 1, 4)),
        ("WW??", ("not_proven", 1, None)),
        ("??LL", ("not_proven", None, 2)),
        ("LLL", ("unwinnable", None, None)),
    ],
)
async def test_a_review_claims_only_what_was_proven(course, expected):
    assert (await reviewed(course))[0] == expected


async def test_the_longest_game_is_reviewed_exactly_in_a_few_searches():
    found, asked = await reviewed("W" * 12_345 + "L" * 7_656)
    assert found == ("lost", 12_344, 12_345)
    assert len(asked) <= SEARCHES
