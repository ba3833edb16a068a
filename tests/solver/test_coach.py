"""The coach's verdicts, on blunders that are beyond doubt."""

import subprocess
import sys
from random import Random

import pytest

from samedeal_protocol.games import MODES, seen_of
from samedeal_protocol.shuffle import deck_of
from samedeal_server.coaching.rules.lessons import lesson_of
from samedeal_server.solver import coach
from samedeal_server.solver.coach import Fault, charged_once, fault_in, playthrough_of, prospect
from samedeal_server.solver.lines import positions_along
from tests.support.interpreted import INTERPRETED
from tests.support.positions import aces_up, random_game, vegas

SAMPLES = 64
LAST_DEAL = aces_up("2S | 3S | 4S | AS", stock="AH AD AC KS")
"""Three discards are there to be had, and dealing buries them."""


def lesson(start, moves, score=0):
    playthrough = playthrough_of(start, moves)
    faults = [fault_in(seen, played, SAMPLES) for _, seen, played in playthrough.decisions]
    left = prospect(playthrough.unfinished, SAMPLES) if playthrough.unfinished else score
    return lesson_of(playthrough, faults, prospect(playthrough.start, SAMPLES), left, score)


def test_cashing_in_on_a_won_game_costs_exactly_what_was_left():
    start = vegas("KS | KH | KD | QC", waste="KC", home="S12 H12 D12 C11", pass_=3)
    found = lesson(start, ["t1>f", "finish"], score=188)
    (mistake,) = found.mistakes
    assert (mistake.seq, mistake.played, mistake.loss, mistake.error) == (2, "finish", 20, 0)
    assert mistake.board == start.play("t1>f").view()
    assert (found.expected, found.given_away, found.unplayed, found.luck) == (208, 20, 0, 0)


def test_running_out_of_time_is_no_mistake_and_no_bad_luck():
    start = vegas("KS | KH | KD | KC", home="S12 H12 D12 C12")
    found = lesson(start, ["t1>f"], score=193)
    assert (found.mistakes, found.unplayed, found.luck) == ([], 15, 0)


def test_dealing_on_top_of_free_discards_is_a_mistake_and_taking_one_is_not():
    (mistake,) = lesson(LAST_DEAL, ["d"]).mistakes
    assert mistake.better[0] == "x"
    assert lesson(LAST_DEAL, ["x1"]).mistakes == []


def test_the_better_move_is_the_one_that_matters_and_not_an_idle_one_that_ties_with_it():
    """Every card still gets home after a Queen is taken back."""
    position = vegas("KS | KH | KD | KC", home="S12 H12 D12 C12")
    assert "fH>t1" in position.legal
    assert fault_in(seen_of(position), "finish", SAMPLES).better.endswith(">f")


def test_a_move_that_leaves_the_best_line_open_is_not_charged_for_it():
    """Before the last deal, the Queen of clubs is worth keeping, and these discards keep it."""
    columns = "8D AD AH | QC 6H 5C TH KS JH | 5H 7S 6C AC 8S | QD JS 7D KC JC KD QH AS"
    start = aces_up(columns, stock="5S KH 9C 3S", strict=True)
    assert lesson(start, ["x2", "x2", "x2", "x3"]).faulted == []


def test_a_move_that_was_taken_back_or_given_is_not_judged():
    def judged(moves, given=0):
        return [(d.seq, d.played) for d in playthrough_of(LAST_DEAL, moves, given).decisions]

    assert judged(["d", "undo", "x1", "finish"]) == [(3, "x1"), (4, "finish")]
    assert judged(["x1", "x2", "d"], given=2) == [(3, "d")]
    assert judged(["x1", "x2", "undo", "d"], given=2) == [(4, "d")]
    assert judged([]) == judged(["finish"]) == judged(["x1", "finish"], given=1) == []


def test_a_chance_that_is_put_off_is_charged_where_it_is_lost_unless_a_card_was_shown():
    def charges(moves, reaches):
        faults = [reach and Fault("x3", 5, 0.1, reach) for reach in reaches]
        found = charged_once(playthrough_of(LAST_DEAL, moves).decisions, faults)
        return [(decision.seq, fault.loss) for decision, fault in found]

    assert charges(["x1", "x2", "d"], [48, None, 48]) == [(3, 5)]
    assert charges(["x1", "x2", "d"], [48, None, 46]) == [(1, 2), (3, 5)]
    assert charges(["x1", "d", "finish"], [48, None, 48]) == [(1, 5), (3, 5)]


def test_going_round_in_circles_is_judged_once_and_a_long_game_in_part(monkeypatch):
    moves = ["x1", *["t2>t1", "t1>t2"] * 500, "x2"]
    assert [d.seq for d in playthrough_of(LAST_DEAL, moves).decisions] == [1, 2, 3, 1002]
    monkeypatch.setattr(coach, "MOST_JUDGED", 2)
    playthrough = playthrough_of(LAST_DEAL, moves)
    assert (len(playthrough.decisions), playthrough.unjudged_from) == (2, 3)


@pytest.mark.parametrize("mode", MODES)
def test_changing_unseen_cards_changes_no_advice(mode):
    mistakes = 0
    for seed in "abc":
        steps = list(random_game(mode, seed, undo="off", length=8))
        moves, deck = [*(move for _, move, _ in steps), "finish"], deck_of(seed)
        end = steps[-1][2].position
        swaps = dict(zip(end.hidden, Random(seed).sample(end.hidden, len(end.hidden)), strict=True))
        one, other = (MODES[mode].deal(d) for d in (deck, tuple(swaps.get(c, c) for c in deck)))
        assert positions_along(other, moves[:-1])[-1] != end
        found = lesson(one, moves, end.score)
        assert found == lesson(other, moves, end.score)
        mistakes += len(found.mistakes)
    assert mistakes


def test_without_a_compiler_a_blunder_is_found_on_a_smaller_budget():
    script = """
from samedeal_protocol.games import MODES, seen_of
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver import budgets
from samedeal_server.solver.coach import fault_in
fault = fault_in(seen_of(MODES["aces-up"].deal(deck_of("a"))), "finish", budgets.COACH)
print(budgets.COMPILED, fault.loss > 20)
"""
    said = subprocess.check_output([sys.executable, "-c", INTERPRETED + script], text=True)
    assert said.split() == ["False", "True"]
