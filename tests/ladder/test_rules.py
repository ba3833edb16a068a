from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samedeal_protocol.settings import Choices
from samedeal_server.deals.rules import Deal
from samedeal_server.ladder.rules import counting
from samedeal_server.ladder.rules.leaderboards import (
    SLOWEST,
    LeaderboardId,
    merit_of,
    streaks,
)
from samedeal_server.ladder.rules.pairing import Ticket, pairs
from samedeal_server.ladder.rules.rating import Rating, after_race
from samedeal_server.races.rules.state import Entrant, RaceState, Result
from samedeal_server.values import day_of

FRIDAY = date(2027, 1, 1)
showings = st.tuples(st.integers(-52, 208), st.integers(0, SLOWEST))


def ticket(player, rating=1500, since=0, **fields):
    return Ticket(
        player=player, mode="aces-up", rating=rating, since=since, node="n", connection=0, **fields
    )


def met(*tickets, now=0):
    return {"".join(sorted(one.player + other.player)) for one, other in pairs(tickets, now)}


def finished(*seats, kind="quick", source="server"):
    """Each seat is like `a1`: a player and their rank, then `-` for no move or `!` for assisted."""
    entrants = []
    for player, rank, *marks in seats:
        showing = {"moved": "-" not in marks, "assisted": "!" in marks, "won": False}
        result = Result(rank=int(rank), score=0, time=0, entries=0, **showing)
        entrants.append(Entrant(id=player, name=player, result=result))
    return RaceState(
        code="K7M2QX",
        mode="aces-up",
        settings=Choices().settings("aces-up", len(seats)),
        deal=Deal.from_seed("x", source),
        entrants=tuple(entrants),
        host=None,
        touched_at=0,
        kind=kind,
    )


@pytest.mark.parametrize(
    ("race", "winner", "rated"),
    [
        (finished("a1", "b2"), "a", True),
        (finished("a1", "b2", kind="tournament"), "a", True),
        (finished("a1", "b2", kind="casual"), "a", False),
        (finished("a1", "b2", "c3", kind="tournament"), "a", False),
        (finished("a1", "b2", "c3-", kind="tournament"), "a", False),
        (finished("a1", "b1"), None, True),
        (finished("a1", "b1", "c3"), None, False),
        (finished("a1", "b2-"), None, False),
        (finished("a1"), None, False),
        (finished("a1", "z2"), None, False),
        (finished("z1", "a2", "b3"), None, False),
        (finished("a1", "z2", "b3"), "a", False),
        (finished("a1!", "b2"), None, False),
        (finished("a1", "b2!"), "a", True),
        *[(finished("a1", "b2", source=s), None, False) for s in ("seed", "deck", "replay")],
    ],
)
def test_what_is_a_win_and_what_is_rated_when_z_is_a_bot(race, winner, rated):
    people = set("abc")
    assert (counting.winner(race, people), counting.is_rated(race, people)) == (winner, rated)


@given(showings, showings)
def test_merit_orders_by_score_then_time_and_survives_a_double(one, other):
    assert LeaderboardId("best", "vegas-3").read(int(float(merit_of(*one)))) == one
    assert (merit_of(*one) > merit_of(*other)) == ((one[0], -one[1]) > (other[0], -other[1]))


def test_a_week_runs_from_monday_across_the_new_year_and_expires_a_day_after_its_end():
    week = LeaderboardId.on(FRIDAY, "wins", "aces-up", "week")
    assert week.first_day == date(2026, 12, 28)
    assert LeaderboardId.on(date(2027, 1, 3), "wins", "aces-up", "week") == week
    assert LeaderboardId.on(date(2027, 1, 4), "wins", "aces-up", "week") != week
    assert day_of(week.expires_at) == date(2027, 1, 5)
    assert LeaderboardId.on(FRIDAY, "daily", "aces-up", "week").expires_at is None


@pytest.mark.parametrize(
    ("days_ago", "expected"),
    [([], (0, 0)), ([0], (1, 1)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 4, 2, 3], (1, 3))],
)
def test_a_streak_stands_until_a_whole_day_is_missed(days_ago, expected):
    assert streaks([FRIDAY - timedelta(days) for days in days_ago], FRIDAY) == expected


def test_ratings_move_most_on_an_upset_and_settle_in_ten_races():
    strong, weak = after_race([Rating(), Rating()], [1, 2])
    assert (strong.points, weak.points) == (1669, 1331)
    expected, upset, draw = (after_race([strong, weak], r)[0] for r in ([1, 2], [2, 1], [1, 1]))
    assert upset.points < draw.points < strong.points < expected.points
    assert strong.points - upset.points > expected.points - strong.points

    pair = [Rating(), Rating()]
    while pair[0].provisional:
        pair = after_race(pair, [1, 2] if pair[0].races % 2 else [2, 1])
    assert pair[0].races == 10


def test_the_nearest_ratings_meet_first():
    assert met(ticket("a", 1400), ticket("b", 1500), ticket("c", 1520)) == {"bc"}


def test_among_equals_the_newest_is_left_waiting():
    assert met(ticket("a", since=9), ticket("b", since=2), ticket("c", since=5), now=9) == {"bc"}


def test_the_window_widens_with_waiting():
    far = ticket("a", 1200), ticket("b", 1850, since=4000)
    assert (met(*far, now=4999), met(*far, now=5000)) == (set(), {"ab"})


def test_a_bot_meets_a_person_only_if_the_person_asked():
    bot = ticket("z", bot=True, takes_bots=True)
    assert met(ticket("a"), bot, now=10**6) == set()
    assert met(ticket("a", takes_bots=True), bot) == {"az"}
    assert met(ticket("a", 1490), bot, ticket("y", bot=True), ticket("b", 1510)) == {"ab", "yz"}


@given(st.lists(st.tuples(st.integers(500, 2500), st.booleans()), max_size=30))
def test_nobody_is_paired_twice_and_in_time_at_most_one_of_a_kind_is_left(players):
    left = {ticket(str(n), rating, bot=bot) for n, (rating, bot) in enumerate(players)}
    while found := pairs(left, 60_000):
        for one, other in found:
            left.remove(one)
            left.remove(other)
    assert len(left) == len({ticket.bot for ticket in left})
