"""What a forecast may depend on, and what it makes of a race."""

from random import Random

import pytest

from samedeal_protocol.cards import CARDS
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games import MODES
from samedeal_protocol.strategies import STRATEGIES
from samedeal_server.coaching.rules.forecast import ROWS, outlooks_of, situation_of
from samedeal_server.races.rules.sight import board_of, clear_cards
from samedeal_server.races.rules.table import Table
from samedeal_server.solver.forecast import Runner, chances, gains_of
from tests.support.tables import play, running


def play_on(table, player, moves, strength="medium"):
    random, seat = Random(player), table.seat_of(player)
    for _ in range(moves):
        if (move := STRATEGIES[strength](board_of(table, seat, "own"), random)) != "finish":
            play(table, player, move, at=1000 * seat.seq)


def forecast(situation):
    known = {board: gains_of(board, 16) for board in set(situation.boards) - {None}}
    return chances(situation.runners, situation.gains(known), situation.time)


def shown(table, sight):
    return [board_of(table, seat, sight, clear_cards(table)) for seat in table.seats]


def with_cards_swapped(table, among, random):
    """The same moves on a deal in which as many of these cards have moved as the moves allow."""
    twin = table
    for _ in range(60):
        one, other = random.sample(sorted(among), 2)
        cards = " ".join({one: other, other: one}.get(c, c) for c in twin.race.deal.deck)
        tried = Table(table.race.but(deal=table.race.deal.but(cards=cards)))
        try:
            for player, seat in zip(table.players, table.seats, strict=True):
                for line in seat.moves:
                    play(tried, player, line.move, at=line.time)
        except IllegalMove:
            continue
        if shown(tried, "fog") == shown(table, "fog"):
            twin = tried
    return twin


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", "ab")
def test_it_depends_on_no_card_that_its_viewer_is_not_shown(mode, seed):
    table, random = running("ana", "bo", mode=mode, seed=seed), Random(seed)
    play_on(table, "ana", 16 if MODES[mode].game == "aces-up" else 6, "hard")
    play(table, "ana", "d", "d", at=17_000)
    play_on(table, "bo", 2, "easy")

    twin = with_cards_swapped(table, set(CARDS) - clear_cards(table), random)
    assert shown(twin, "open") != shown(table, "open")
    fogged = [situation_of(each, 20_000, fogged=True) for each in (table, twin)]
    assert fogged[0] == fogged[1]
    assert forecast(fogged[0]) == forecast(fogged[1])
    assert situation_of(twin, 20_000, fogged=False) != situation_of(table, 20_000, fogged=False)

    twin = with_cards_swapped(table, set(CARDS).difference(*(s.seen for s in table.seats)), random)
    assert twin.race.deal != table.race.deal
    assert situation_of(twin, 20_000, fogged=False) == situation_of(table, 20_000, fogged=False)


def test_at_the_deal_all_have_the_same_chance():
    found = forecast(situation_of(running("ana", "bo", "cy"), 0, fogged=False))
    assert [chance.first for chance in found] == pytest.approx([1 / 3] * 3)


def test_of_two_who_can_score_no_more_the_one_who_was_sooner_is_first():
    runners = [Runner(30, 30, reached, 1000, 18) for reached in (9000, 8000)]
    found = chances(runners, [(0,), (0,)], 10_000)
    assert found == [(30, 0), (30, pytest.approx(1))]


def test_a_win_that_is_still_to_be_played_out_is_not_certain():
    runners = [Runner(30, 30, 9000, 1000, 0), Runner(10, 10, 9000, 1000, 38)]
    assert 0.95 < chances(runners, [(0,), (38,)], 10_000)[1].first < 0.99


def test_a_player_cannot_catch_up_once_the_time_is_nearly_gone():
    table = running("ana", "bo", time_limit=60)
    play_on(table, "ana", 12)
    play(table, "ana", "finish", at=13_000)
    play(table, "bo", "d", at=13_000)
    early, late = (forecast(situation_of(table, at, fogged=False))[1] for at in (14_000, 59_900))
    assert late == (0, 0)
    assert early.score > 0

    table = running("ana", "bo", time_limit=None)
    play_on(table, "ana", 12)
    play(table, "ana", "finish", at=13_000)
    assert forecast(situation_of(table, 59_900, fogged=False))[1].first > 0.9


def test_a_field_of_500_takes_as_few_boards_and_rows_as_one_of_16():
    players = [f"p{number}" for number in range(500)]
    table = running(*players)
    for number, player in enumerate(players[:40]):
        play_on(table, player, number)
    situation = situation_of(table, 40_000, fogged=False)
    assert None not in situation.boards
    assert len(set(situation.boards)) <= ROWS
    found = forecast(situation)
    assert sum(chance.first for chance in found) == pytest.approx(1)
    assert len(outlooks_of(0, players, found).model_dump_json()) < 1000
