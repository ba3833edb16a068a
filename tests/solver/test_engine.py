"""The engine, held to what a player has seen and to the real rules."""

import json
import subprocess
import sys
from itertools import permutations
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol.cards import CARDS
from samedeal_protocol.games import MODES, Game, seen_of
from samedeal_protocol.games.aces_up import AcesUp
from samedeal_protocol.games.seen import nothing_seen
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver import engine
from samedeal_server.solver.engine.games import options
from samedeal_server.solver.lines import positions_along
from tests.support.interpreted import INTERPRETED

SEEDED = settings(max_examples=40, derandomize=True, deadline=None)
any_mode = st.sampled_from(sorted(MODES))
any_seed = st.integers(0, 10**6)


def wander(mode, deck, random, moves):
    """Positions along a careless game, and its moves."""
    positions, line = [MODES[mode].deal(deck)], []
    while len(line) < moves and (legal := list(positions[-1].legal)):
        line.append(random.choice(legal))
        positions.append(positions[-1].play(line[-1]))
    return positions, line


def remembered(mode, positions):
    seen = nothing_seen(mode)
    for position in positions:
        seen = seen.then(position.view())
    return seen


def with_other_unseen_cards(deck, positions, random):
    """A deck that differs only in cards that no board has shown."""
    boards = "".join(position.view().model_dump_json() for position in positions)
    unseen = [card for card in deck if f'"{card}"' not in boards]
    others = iter(random.sample(unseen, len(unseen)))
    return [next(others) if card in unseen else card for card in deck]


@SEEDED
@given(any_mode, any_seed, st.integers(0, 30))
def test_cards_that_no_board_has_shown_change_no_move_no_estimate_and_no_outcome(mode, seed, moves):
    random, deck = Random(seed), deck_of(f"blind {seed}")
    positions, line = wander(mode, deck, random, moves)
    twin_deck = with_other_unseen_cards(deck, positions, random)
    twin = list(positions_along(MODES[mode].deal(twin_deck), line))[-1]

    def opinions(position):
        seen = seen_of(position)
        return engine.plan(seen, 32), engine.assess(seen, 8), engine.outcomes(seen, 8)

    assert opinions(twin) == opinions(positions[-1])


@SEEDED
@given(any_mode, any_seed, st.integers(0, 120))
def test_it_knows_what_the_boards_showed_and_no_more(mode, seed, moves):
    positions, _ = wander(mode, deck_of(f"memory {seed}"), Random(seed), moves)
    assert remembered(mode, positions) == seen_of(positions[-1])


@SEEDED
@given(any_mode, any_seed, st.integers(0, 120))
def test_a_guess_agrees_with_all_that_was_seen(mode, seed, moves):
    positions, _ = wander(mode, deck_of(f"guess {seed}"), Random(seed), moves)
    seen = seen_of(positions[-1])
    guess = seen.guess(Random(seed))
    assert (seen_of(guess), guess.view()) == (seen, positions[-1].view())


@pytest.mark.parametrize("mode", MODES)
def test_it_cannot_be_handed_a_position(mode):
    with pytest.raises(TypeError, match="only what a player has seen"):
        engine.plan(MODES[mode].deal(CARDS))


@SEEDED
@given(any_mode, any_seed, st.integers(0, 60))
def test_from_any_position_its_moves_are_legal_and_end_the_game(mode, seed, moves):
    positions, _ = wander(mode, deck_of(f"play {seed}"), Random(seed), moves)
    line, ended = engine.play(positions[-1], 4)
    game = Game(positions[-1], "off")
    for move in line:
        game = game.play(move)
    assert (game.status != "playing", game.position) == (True, ended.position)


def test_a_game_that_is_won_already_takes_no_move():
    won = AcesUp((("AS",), ("AH",), ("AD",), ("AC",)), (), False)
    assert engine.play(won)[0] == ()


@SEEDED
@given(any_mode, any_seed, st.integers(0, 80))
def test_it_judges_every_legal_move_and_puts_the_best_first(mode, seed, moves):
    position = wander(mode, deck_of(f"judge {seed}"), Random(seed), moves)[0][-1]
    estimates = engine.assess(seen_of(position), 8)
    assert {estimate.move for estimate in estimates} == {*position.legal, "finish"}
    for estimate in estimates:
        assert estimate.loss == pytest.approx(estimates[0].score - estimate.score)
        assert estimate.loss >= 0
        if estimate.move == "finish":
            assert (estimate.score, estimate.error) == (position.score, 0)


def test_an_estimate_is_within_its_error_of_the_mean_over_every_order_of_the_stock():
    columns = ("AS", "9H"), ("AH", "4S", "8C"), ("KD",), ("AC", "7D", "5S")
    stock = "AD", "QH", "2D", "3H"
    exact = fmean(
        engine.play(AcesUp(columns, order, False).play("d"))[1].position.score
        for order in permutations(stock)
    )
    (estimate,) = engine.assess(seen_of(AcesUp(columns, stock, False)), 4096, ["d"])
    assert 0 < estimate.error < 0.05
    assert abs(estimate.score - exact) < 3 * estimate.error


def test_it_keeps_a_card_across_the_last_deal_when_that_scores_more_over_every_order():
    def mean_after(position, line):
        table = list(positions_along(position, line[:-1]))[-1]
        ends = (
            AcesUp(table.columns, order, False).play("d") for order in permutations(table.stock)
        )
        return fmean(engine.play(end)[1].position.score for end in ends)

    gains = []
    for number in range(40):
        start = MODES["aces-up"].deal(deck_of(f"keep {number}"))
        along = positions_along(start, engine.play(start, 0)[0][:-1])
        position = next(each for each in along if len(each.stock) == 4)
        line = engine.plan(seen_of(position), 256)
        if any(move[0] == "x" for move in list(positions_along(position, line[:-1]))[-1].legal):
            usual = engine.plan(seen_of(position), 0)
            gains.append(mean_after(position, line) - mean_after(position, usual))
    assert gains
    assert min(gains) > 0


@pytest.mark.parametrize("mode", ["vegas-3", "vegas-1"])
def test_its_playouts_score_as_the_real_rules_do_once_every_card_is_known(mode):
    checked = 0
    for number in range(60):
        start = MODES[mode].deal(deck_of(f"open {number}"))
        line, _ = engine.play(start, 0)
        for position in positions_along(start, [move for move in line if move != "finish"]):
            seen = seen_of(position)
            if len(seen.unseen) <= 1:
                assert engine.outcomes(seen, 1) == [engine.play(position, 0)[1].position.score]
                checked += 1
                break
    assert checked >= 2


def test_sampling_beats_the_rule_of_thumb_that_it_samples_with():
    """In the score to expect from its first choice that differs, judged on other samples."""
    gains = []
    for number in range(12):
        start = MODES["vegas-3"].deal(deck_of(f"better {number}"))
        for position in positions_along(start, engine.play(start, 0)[0][:-1]):
            ways = options(seen_of(position))
            line = engine.plan(seen_of(position), 64)
            if line != ways[0].spell():
                chosen = next(way for way in ways if way.spell() == line)
                gains.append(fmean(chosen.play_out(999, 128)) - fmean(ways[0].play_out(999, 128)))
                break
    assert fmean(gains) > 0


OPINIONS = """
import json
from samedeal_protocol.games import MODES, seen_of
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver import budgets, engine
starts = [mode.deal(deck_of("either way")) for mode in MODES.values()]
said = [(engine.outcomes(seen_of(start), 6), engine.play(start, 1)[0]) for start in starts]
ended = [engine.play(start)[1].status != "playing" for start in starts[:3]]
print(json.dumps([budgets.COMPILED, said, ended]))
"""


def test_without_a_compiler_it_says_the_same_for_the_same_samples_and_the_expert_still_plays():
    def run(script):
        ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
        return json.loads(ran.stdout)

    compiled, said, ended = run(INTERPRETED + OPINIONS)
    assert (compiled, ended) == (False, [True] * 3)
    assert said == run(OPINIONS)[1]
