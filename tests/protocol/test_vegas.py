from random import Random

import pytest

from samedeal_protocol.cards import CARDS
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games import MODES
from samedeal_protocol.shuffle import deck_of
from tests.support.positions import vegas


def test_the_tableau_is_dealt_row_by_row():
    game = MODES["vegas-3"].deal(CARDS)
    assert game.up == tuple((CARDS[n],) for n in (0, 7, 13, 18, 22, 25, 27))
    assert game.down[2] == (CARDS[2], CARDS[8])
    assert (game.score, game.play("d").waste) == (-52, CARDS[28:31])


@pytest.mark.parametrize(("mode", "draws", "recycles"), [("vegas-3", 24, 2), ("vegas-1", 24, 0)])
def test_the_stock_lasts_for_its_passes(mode, draws, recycles):
    game, made = MODES[mode].deal(CARDS), []
    while turn := next((move for move in game.legal if move in ("d", "r")), None):
        game = game.play(turn)
        made.append(turn)
    assert (made.count("d"), made.count("r")) == (draws, recycles)
    with pytest.raises(IllegalMove, match="no pass through the stock is left"):
        game.play("r")


def test_a_recycle_keeps_the_order_and_draws_nothing():
    game = vegas("", waste="2S 5H 9D KC").play("r")
    assert (game.waste, game.pass_) == ((), 2)
    assert game.play("d").play("d").waste == ("2S", "5H", "9D", "KC")


def test_moving_a_run_turns_up_the_card_beneath():
    game = vegas("2C 4D / 9H 8S | TC").play("t1>t2:2")
    assert (game.down[0], game.up[:2]) == (("2C",), (("4D",), ("TC", "9H", "8S")))


def test_a_card_taken_back_from_its_foundation_is_paid_back():
    game = vegas("4H", home="S3")
    assert (game.score, game.play("fS>t1").score) == (-37, -42)


def test_a_win_pays_208():
    game = vegas("KS", home="S12 H13 D13 C13").play("t1>f")
    assert (game.won, game.score, game.stuck) == (True, 208, False)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("t1>t2:1", "the 8 of spades does not go on the 9 of clubs"),
        ("t1>t3:2", "only a King can fill an empty column"),
        ("t1>t2:3", "column 1 does not have 3 face-up cards"),
        ("t1>f", "needs the Ace of spades next"),
        ("t3>f", "column 3 is empty"),
        ("w>f", "the waste is empty"),
        ("fH>t1", "that foundation is empty"),
        ("r", "the stock still has cards"),
        ("t1>t2", "not a Vegas move"),
        ("t1>t2:01", "not a Vegas move"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        vegas("AD / 9H 8S | 9C", stock="2D").play(move)


def test_passing_a_run_back_and_forth_is_stuck():
    game = vegas("AD / 9H 8S | AC / 9D", waste="2C", pass_=3)
    assert "t1>t2:1" in game.legal
    assert game.stuck


def test_a_pass_left_is_not_stuck():
    assert not vegas("AD / 9H", waste="2C", pass_=2).stuck


def test_a_foundation_card_can_be_the_way_to_the_waste():
    assert not vegas("AD / 5H", waste="3D", home="S4", pass_=3).stuck
    assert vegas("AD / 5H", waste="3C", home="S4", pass_=3).stuck


def test_taking_a_card_down_and_putting_it_back_is_no_progress():
    assert vegas("AD / 5H", home="S4", pass_=3).stuck


def test_moving_part_of_a_run_can_free_a_card_for_home():
    assert not vegas("AC / 9H 8S | AS / 9D", home="H8", pass_=3).stuck


def played_out(mode, seed):
    """Where a player ends up who makes every move that leads somewhere, and otherwise draws."""
    random, game = Random(seed), MODES[mode].deal(deck_of(str(seed)))
    while True:
        after = [game.play(move) for move in game.legal if move not in ("d", "r")]
        if useful := [position for position in after if is_progress(game, position)]:
            game = random.choice(useful)
        elif game.stock or game.can_recycle:
            game = game.play("d" if game.stock else "r")
        else:
            return game


def is_progress(start, after):
    return after.waste != start.waste or after.down != start.down or after.score > start.score


def stuck_by_brute_force(start):
    reached, ahead = {frozenset(start.up)}, [start]
    for position in ahead:
        for after in map(position.play, position.legal):
            if is_progress(start, after):
                return False
            if frozenset(after.up) not in reached:
                reached.add(frozenset(after.up))
                ahead.append(after)
    return not start.won


@pytest.mark.parametrize("mode", ["vegas-3", "vegas-1"])
def test_stuck_agrees_with_trying_every_run_of_moves(mode):
    ends = [played_out(mode, seed) for seed in range(40)]
    truth = [stuck_by_brute_force(game) for game in ends]
    assert [game.stuck for game in ends] == truth
    assert set(truth) == {True, False}
