"""The search, held against the real rules."""

import json
import subprocess
import sys
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal_protocol.cards import CARDS, RANK, SUITS
from samedeal_protocol.games import MODES
from samedeal_protocol.games.aces_up import AcesUp
from samedeal_protocol.games.vegas import Vegas
from samedeal_protocol.games.vegas_tableau import TAKES, Tableau
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver.lines import Verdict, checked, positions_along, straightened
from samedeal_server.solver.solve import solve
from tests.support.interpreted import INTERPRETED

AMPLE = 10**7


def brute_force(start, shape=lambda position: position, most=4000):
    """Whether it can be won and the best score, by every legal move. None if it is too large."""
    reached, ahead, best = {shape(start)}, [start], start.score
    while ahead:
        position = ahead.pop()
        best = max(best, position.score)
        if position.won:
            return True, best
        for after in sorted(map(position.play, position.legal), key=lambda p: p.score):
            if shape(after) not in reached:
                reached.add(shape(after))
                ahead.append(after)
        if len(reached) > most:
            return None
    return False, best


def small_aces_up(random):
    low = random.sample([card for card in CARDS if RANK[card] > 1], random.randint(6, 15))
    cards = random.sample(low + [card for card in CARDS if RANK[card] == 1], len(low) + 4)
    stocked = 4 * random.randint(1, min(3, len(cards) // 4))
    columns = [[] for _ in range(4)]
    for card in cards[stocked:]:
        random.choice(columns).append(card)
    return AcesUp(tuple(map(tuple, columns)), tuple(cards[:stocked]), random.random() < 0.5)


def small_vegas(random):
    homes = tuple(random.randint(2, 7) for _ in SUITS)
    cards = [card for card in CARDS if RANK[card] > homes[SUITS.index(card[1])]]
    # Low cards tend to be dealt first and so buried, or nearly every position would be won.
    spread = random.uniform(4, 40)
    cards.sort(key=lambda card: random.uniform(0, spread) - RANK[card])
    piles = [[] for _ in range(7)]
    for _ in range(min(28, len(cards) - random.randint(0, 8))):
        roomy = [pile for column, pile in enumerate(piles) if len(pile) <= column]
        random.choice(roomy).append(cards.pop())
    random.shuffle(cards)
    down, up = [], []
    for pile in piles:
        run = pile[-1:]
        while run and random.random() < 0.3 and (fits := [c for c in cards if c in TAKES[run[-1]]]):
            run.append(fits[0])
            cards.remove(fits[0])
        down.append(tuple(pile[:-1]))
        up.append(tuple(run))
    drawn = random.randint(0, len(cards))
    draws, passes = random.choice([(1, 1), (3, 3)])
    stock, waste = tuple(cards[drawn:]), tuple(cards[:drawn])
    pass_ = random.randint(1, passes)
    return Vegas(Tableau(tuple(down), tuple(up), homes), stock, waste, pass_, passes, draws)


def in_any_column_order(position):
    columns = frozenset(zip(position.down, position.up, strict=True))
    return columns, position.foundations, position[1:]


@settings(max_examples=300)
@given(st.integers(0, 2**32))
def test_aces_up_agrees_with_brute_force(seed):
    start = small_aces_up(Random(seed))
    if truth := brute_force(start):
        verdict = solve(start, AMPLE)
        assert verdict.winnable == truth[0]
        assert verdict.best <= truth[1]


@settings(max_examples=400)
@given(st.integers(0, 2**32))
def test_vegas_agrees_with_brute_force_on_the_verdict_and_the_best_score(seed):
    start = small_vegas(Random(seed))
    if truth := brute_force(start, in_any_column_order, 300):
        assert solve(start, AMPLE)[:2] == truth


@pytest.mark.parametrize("small", [small_aces_up, small_vegas])
def test_the_small_positions_include_wins_and_losses(small):
    shape = in_any_column_order if small is small_vegas else lambda position: position
    truths = [brute_force(small(Random(seed)), shape, 300) for seed in range(100)]
    outcomes = [truth[0] for truth in truths if truth]
    assert min(outcomes.count(True), outcomes.count(False)) >= 3


@pytest.mark.parametrize("mode", MODES)
def test_a_search_that_runs_out_is_undecided_and_never_lost(mode):
    for seed in range(8):
        start = MODES[mode].deal(deck_of(f"short {seed}"))
        if solve(start, 3000).winnable:
            assert solve(start, 20).winnable is None


@pytest.mark.parametrize("mode", MODES)
def test_lines_never_return_to_a_position_or_put_a_card_straight_back(mode):
    for seed in range(15):
        start = MODES[mode].deal(deck_of(f"tidy {seed}"))
        line = solve(start, 3000).line
        assert len(set(positions_along(start, line))) == len(line) + 1
        for move, following in pairwise(line):
            source, _, target = move.partition(">")
            assert not (mode.startswith("aces") and following == f"{target}>{source}"), line


def test_a_detour_is_cut_out_of_a_line():
    start = AcesUp((("AS",), (), ("5H",), ("9H",)), ())
    assert straightened(start, ["t1>t2", "t2>t1", "x3"]) == ("x3",)


def test_a_line_that_does_not_win_is_never_taken_for_a_proof():
    with pytest.raises(RuntimeError):
        checked(MODES["aces-up"].deal(deck_of("1")), Verdict(True, 0, ("d",)))


def test_the_interpreted_source_gives_the_very_same_answers():
    script = """
import json
from samedeal_protocol.games import MODES
from samedeal_protocol.shuffle import deck_of
from samedeal_server.solver import budgets
from samedeal_server.solver.dealing import find_deal
from samedeal_server.solver.solve import solve
assert not budgets.COMPILED
print(json.dumps([solve(m.deal(deck_of(s)), 4000) for m in MODES.values() for s in "abc"]))
print(json.dumps({mode: find_deal(mode, budgets.QUICK) for mode in MODES}))
"""
    output = subprocess.check_output([sys.executable, "-c", INTERPRETED + script], text=True)
    verdicts, deals = map(json.loads, output.splitlines())
    here = [solve(mode.deal(deck_of(seed)), 4000) for mode in MODES.values() for seed in "abc"]
    assert verdicts == json.loads(json.dumps(here))
    for mode, (seed, line) in deals.items():
        assert positions_along(MODES[mode].deal(deck_of(seed)), line)[-1].won
