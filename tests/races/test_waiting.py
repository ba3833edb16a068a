"""What is taken out of a player's time: the wait for new cards, and for show, time away."""

import pytest

from samedeal_protocol.cards import CARDS
from samedeal_protocol.events.races import Record
from samedeal_server.races.rules.journal import JournalLine
from samedeal_server.races.rules.pictures import race_of
from samedeal_server.races.rules.record import faults_in, record_of
from samedeal_server.races.rules.waiting import delay_of, waited
from samedeal_server.values import Moment
from tests.support.tables import close, play, running


def plays_out(table, player, round_trip, thinking=600):
    """As the browser does: a known move shows at once, and a new card takes a round trip."""
    seat, now, cost = table.seat_of(player), round_trip, round_trip
    costs = {}
    while moves := [move for move in seat.legal if move not in ("undo", "finish")]:
        if seat.seq == 90:
            break
        move = max(moves, key=lambda move: (move[0] == "x" or ">f" in move, move in "dr"))
        now += thinking
        play(table, player, move, at=now, delay=delay_of(round_trip))
        costs.setdefault(seat.score, cost)
        if seat.journal[-1].shown or move == "d":
            now, cost = now + round_trip, cost + round_trip
    return costs[seat.score]


def lines(*moves):
    return [
        JournalLine(time, 0, seq, move, 0, shown=CARDS[:1] if move == "t1>t2" else (), delay=200)
        for seq, (time, move) in enumerate(moves, 1)
    ]


@pytest.mark.parametrize("mode", ["aces-up", "vegas-3", "vegas-1"])
def test_equally_quick_players_on_unlike_lines_are_level(mode):
    table = running("near", "far", mode=mode)
    plays_out(table, "near", 0)
    cost = plays_out(table, "far", 250)
    near, far = race_of(close(table), Moment(0)).players
    assert cost >= 500
    assert (far.time, far.rank, far.waited, near.waited) == (near.time, 1, cost, None)


def test_a_feigned_delay_gains_no_more_than_the_cap():
    assert [delay_of(trip) for trip in (0, 24, 25, 300, 5000)] == [0, 0, 25, 300, 300]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([(1000, "x1"), (2000, "x2")], 200),
        ([(1000, "d"), (2000, "t1>t2"), (3000, "x1")], 600),
        ([(50, "x1")], 50),
        ([(1000, "d"), (1010, "d"), (1020, "d"), (2000, "x1")], 420),
        ([(1000, "d"), (1050, "x1"), (2000, "x2")], 400),
        ([(1000, "d"), (2000, "undo"), (3000, "d"), (4000, "undo"), (5000, "x1")], 200),
    ],
    ids=["known cards", "new cards", "too soon", "a burst", "a move meanwhile", "undone"],
)
def test_only_time_spent_waiting_for_a_card_is_taken_out(moves, expected):
    assert waited(lines(*moves)) == expected


def test_a_journal_line_keeps_its_delay():
    for line in lines((5, "t1>t2"), (6, "x1")):
        assert JournalLine.parse(f"{line.time} {line.untimed()}") == line


def test_verify_checks_the_delays_that_decided_a_race():
    table = running("near", "far")
    plays_out(table, "near", 0)
    plays_out(table, "far", 250, thinking=590)
    record = record_of(close(table), 0)
    near, far = record.players
    assert (record.format, near.rank, far.rank, near.delays) == (2, 2, 1, None)
    assert faults_in(Record.model_validate_json(record.encode())) == []

    def faults_with(delays):
        players = [near, far.model_copy(update={"delays": delays})]
        return {f.split(":")[0] for f in faults_in(record.model_copy(update={"players": players}))}

    assert faults_with(None) == {"rank"}
    assert faults_with(far.delays[1:]) == {"delays"}
    assert faults_with([2000] * len(far.delays)) == {"delays"}


def test_a_record_without_delays_is_still_format_1():
    table = running("near")
    plays_out(table, "near", 0)
    record = record_of(close(table), 0)
    assert record.format == 1
    assert b"delays" not in record.encode()


def test_an_untimed_solo_game_says_how_long_its_player_was_away():
    table = running("ana")
    play(table, "ana", "d", at=10_000)
    while not (discards := [move for move in table.seats[0].legal if move[0] == "x"]):
        play(table, "ana", "d", at=10_000)
    play(table, "ana", discards[0], at=1_372_000)
    play(table, "ana", "finish", at=2_000_000)
    (ana,) = race_of(close(table), Moment(0)).players
    assert (ana.time, ana.time - ana.away) == (1_372_000, 40_000)
