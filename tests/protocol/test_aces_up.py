import pytest

from samedeal_protocol.cards import CARDS
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games import MODES
from tests.support.positions import aces_up


def test_the_first_four_cards_start_on_the_columns_and_a_deal_covers_each():
    game = MODES["aces-up"].deal(CARDS).play("d")
    assert game.columns == (("AS", "5S"), ("2S", "6S"), ("3S", "7S"), ("4S", "8S"))
    assert len(game.stock) == 44


def test_an_ace_is_the_highest_card():
    assert aces_up("AS | KS | 2H | 3D").legal == ["x2"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("x1", "no higher heart is showing"),
        ("x4", "column 4 is empty"),
        ("t1>t2", "a card can only move to an empty column"),
        ("d", "the stock is empty"),
        ("t1>t1", "not an Aces Up move"),
        ("w>f", "not an Aces Up move"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        aces_up("9H | KH 5D | 2S | ").play(move)


def test_in_the_strict_game_only_an_ace_fills_a_gap():
    game = aces_up("3H KS | 4D AH | 5C | ", strict=True)
    assert game.legal == ["t2>t4"]
    with pytest.raises(IllegalMove, match="only an Ace"):
        game.play("t1>t4")


def test_a_gap_can_free_a_discard_after_the_last_deal():
    game = aces_up("3H KS | 9H | 5D | ")
    assert not game.stuck
    assert game.play("t1>t4").play("x1").score == game.score + 1


def test_a_gap_that_frees_nothing_is_still_stuck():
    assert aces_up("3C KS | 9H | 5D | ").stuck
    assert aces_up("3H KS | 9H | 5D | ", strict=True).stuck


def test_nobody_is_stuck_while_there_is_a_stock():
    assert not aces_up("AS | AH | AD | AC", stock="2S 3S 4S 5S").stuck


def test_stacked_aces_are_one_move_from_the_win():
    game = aces_up("AS AD | AH | AC | ")
    assert (game.score, game.won, game.stuck) == (48, False, False)
    assert game.play("t1>t4").won
