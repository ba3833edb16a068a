"""The built-in bots, which are handed nothing but a player's `board` message."""

from random import Random
from statistics import mean

import pytest

from samedeal_cli.decks import Entry
from samedeal_cli.evaluation import play
from samedeal_protocol.events.races import Board
from samedeal_protocol.games import MODES
from samedeal_protocol.strategies import STRATEGIES
from tests.support.positions import aces_up


@pytest.mark.parametrize("mode", MODES)
def test_every_game_ends_and_the_stronger_bot_scores_more(mode):
    games = [
        [play(bot, mode, Entry("", f"test {n}", True)) for n in range(120)] for bot in STRATEGIES
    ]
    assert all(len(game.moves) <= 300 for played in games for game in played)
    easy, medium, hard = (mean(game.score for game in played) for played in games)
    assert easy < medium < hard


def chosen_by_the_strongest(position):
    fields = {"race": "", "player": "", "seq": 0, "score": 0, "status": "playing", "stuck": False}
    board = Board(**fields, legal=position.legal, board=position.view())
    return STRATEGIES["hard"](board, Random(0))


def test_the_strongest_spends_its_last_gap_on_the_card_that_frees_discards():
    assert chosen_by_the_strongest(aces_up("2D AS | 3H 4H KC | AH | ")) == "t2>t4"


def test_the_strongest_makes_the_move_that_wins_with_nothing_left_to_discard():
    assert chosen_by_the_strongest(aces_up("AS AH | AD | AC | ")) == "t1>t4"
