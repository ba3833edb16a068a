"""The solver's review and the coach's lesson read as one story."""

from types import SimpleNamespace

import pytest

from samedeal_cli.tui.coach_words import mistake_in_words, review_in_words
from samedeal_protocol.events.solving import Analysis, Mistake, Review
from samedeal_protocol.games import MODES
from tests.support.positions import vegas


@pytest.mark.parametrize(
    ("faulted", "given", "unjudged_from", "words"),
    [
        ([7], None, None, "The win went at move 7: a mistake."),
        ([6, 8], None, None, "The win went at move 7: bad luck."),
        ([], 7, None, "No win was left after move 7."),
        ([], None, 7, "No win was left after move 7."),
    ],
)
def test_only_the_coach_blames(faulted, given, unjudged_from, words):
    review = Review(id="ana", outcome="lost", winnable_until=6, lost_at=7)
    analysis = Analysis(race="R", complete=True, winnable=True, best=48, line=[], players=[review])
    lesson = SimpleNamespace(faulted=faulted, unjudged_from=unjudged_from)
    assert review_in_words(analysis, SimpleNamespace(given=given), "ana", lesson) == words


@pytest.mark.parametrize(
    ("move", "words"),
    [("t1>t2:2", "10♥ to column 2"), ("w>f", "4♠ home"), ("fS>t3", "3♠ to column 3")],
)
def test_a_mistake_names_its_cards(move, words):
    board = vegas("4C / JC TH 9S | JS | 4H", waste="KD 4S", home="S3").view()
    mistake = Mistake(seq=9, played="d", better=move, loss=12.5, error=1, board=board)
    assert mistake_in_words(mistake, MODES["vegas-3"]) == f"Move 9: {words}, not draw ($13)"
