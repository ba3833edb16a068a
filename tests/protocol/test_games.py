"""What holds in every position of every mode."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol.cards import CARDS, RANKS, SUITS
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games import MODES, Game
from samedeal_protocol.games.aces_up import DISCARDS, SHIFTS, AcesUp
from samedeal_protocol.games.vegas_moves import STEPS
from samedeal_protocol.shuffle import deck_of
from tests.support.positions import aces_up, modes, random_game, seeds, vegas
from tests.support.wire import cards_in

EVERY_MOVE = {"d", "r", "undo", "finish", "", "x5", *DISCARDS, *SHIFTS, *STEPS}
undos = st.sampled_from(["free", "safe", "off"])


def accepted(game):
    for move in EVERY_MOVE:
        with suppress(IllegalMove):
            game.play(move)
            yield move


@given(modes, seeds)
def test_there_are_always_52_cards_and_the_score_follows_from_where_they_lie(mode, seed):
    discarded = []
    for before, move, game in random_game(mode, seed, "off"):
        position = game.position
        if isinstance(position, AcesUp):
            if move in DISCARDS:
                discarded.append(before.position.columns[DISCARDS[move]][-1])
            piles, score = [*position.columns, position.stock, discarded], len(discarded)
        else:
            heights = zip(SUITS, position.foundations, strict=True)
            home = [rank + suit for suit, height in heights for rank in RANKS[:height]]
            piles = [*position.down, *position.up, position.stock, position.waste, home]
            score = 5 * len(home) - 52
        assert sorted(card for pile in piles for card in pile) == sorted(CARDS)
        assert position.score == score


@settings(max_examples=20)
@given(modes, seeds, undos)
def test_legal_is_exactly_what_is_accepted_and_a_refusal_changes_nothing(mode, seed, undo):
    for _, _, game in list(random_game(mode, seed, undo))[::5]:
        as_it_was = repr(game.position), game.legal
        assert sorted(game.legal) == sorted(accepted(game))
        assert (repr(game.position), game.legal) == as_it_was


@given(modes, seeds)
def test_undo_restores_exactly(mode, seed):
    standing = []
    for before, move, game in random_game(mode, seed):
        if move == "undo":
            assert (game.position, game.legal) == standing.pop()
        else:
            standing.append((before.position, before.legal))


@given(modes, seeds)
def test_no_view_shows_a_card_that_no_move_has_shown(mode, seed):
    deck = deck_of(seed)
    seen = {deck[n] for n in (range(4) if "aces" in mode else (0, 7, 13, 18, 22, 25, 27))}
    for before, move, game in random_game(mode, seed, "safe"):
        showing = cards_in(game.position.view().model_dump())
        if move not in ("undo", "finish"):
            assert set(game.shown) == showing - seen
            assert game.can_undo == (showing <= seen)
            assert set(game.shown) <= set(before.position.hidden)
            seen |= set(game.shown)
        assert showing <= seen == set(CARDS) - set(game.position.hidden)


@given(modes, seeds)
def test_a_view_and_stuck_do_not_depend_on_the_hidden_cards(mode, seed):
    for _, _, game in list(random_game(mode, seed, "off"))[::10]:
        position = game.position
        hidden = position.hidden
        swap = dict(zip(hidden, Random(seed).sample(hidden, len(hidden)), strict=True))
        other = position._replace(stock=tuple(swap.get(card, card) for card in position.stock))
        if not isinstance(position, AcesUp):
            down = tuple(tuple(map(swap.get, pile)) for pile in position.down)
            other = other._replace(tableau=replace(position.tableau, down=down))
        assert (other.view(), other.legal) == (position.view(), position.legal)
        assert other.stuck == position.stuck


@given(modes, seeds)
def test_a_position_that_has_been_left_is_shown_as_it_was(mode, seed):
    def showing(position):
        return position.legal, position.view_json(), hash(position)

    shown = [(game.position, showing(game.position)) for *_, game in random_game(mode, seed, "off")]
    for position, first in shown:
        position.legal.clear()
        assert showing(position) == first


@given(modes, seeds)
def test_once_stuck_no_play_makes_progress(mode, seed):
    stuck_at = None
    for _, _, game in random_game(mode, seed, "off", 400):
        position = game.position
        if stuck_at:
            assert position.score <= stuck_at.score
            assert (position.hidden, position.won) == (stuck_at.hidden, False)
            assert getattr(position, "waste", None) == getattr(stuck_at, "waste", None)
        elif position.stuck:
            stuck_at = position


def test_safe_undo_stops_at_a_deal():
    game = Game(aces_up("AS | 2S | 3S | 4H", stock="5H 6H 7D 8D"), "safe")
    assert game.play("x2").play("x3").play("undo").play("undo") == game
    with pytest.raises(IllegalMove, match="showed a new card"):
        game.play("d").play("undo")


def test_safe_undo_takes_back_a_draw_only_after_the_first_pass():
    first_pass = Game(vegas("KS", stock="2H 3H 4H"), "safe").play("d")
    assert "undo" not in first_pass.legal
    assert first_pass.play("r").play("d").play("undo").play("undo") == first_pass


def test_undo_can_be_off_and_finish_is_final():
    opening = MODES["aces-up"].deal(CARDS)
    with pytest.raises(IllegalMove, match="undo is off"):
        Game(opening, "off").play("x2").play("undo")
    finished = Game(opening, "free").play("x2").play("finish")
    assert (finished.status, finished.position.score, finished.legal) == ("finished", 1, [])
