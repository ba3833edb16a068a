import pytest

from samedeal_protocol.errors import Refusal
from samedeal_server.races.rules import lobby
from samedeal_server.races.rules.phases import Activity, advance, cut_short
from tests.support.tables import lobby_of

HOUR = 3_600_000


def at(race, now, activity=None):
    return advance(race, activity or Activity(), now, HOUR)


def test_the_defaults_follow_the_mode_and_the_seats():
    duel, solo = lobby_of("ana", "bo", mode="vegas-1").settings, lobby_of("ana").settings
    assert (duel.time_limit, duel.idle_limit, duel.countdown) == (600, 60, 3)
    assert (duel.undo, duel.watch, duel.deal) == ("safe", "fog", "winnable")
    assert (solo.time_limit, solo.idle_limit, solo.countdown) == (None, 604800, 0)
    assert (solo.undo, solo.watch) == ("free", "sealed")


def test_the_countdown_waits_for_every_seat_to_be_taken_and_ready():
    race = lobby.set_ready(lobby_of("ana", "bo"), "ana", True, 10)
    assert race.phase == "lobby"
    assert lobby.set_ready(lobby_of("ana", seats=2), "ana", True, 10).phase == "lobby"
    race = lobby.set_ready(race, "bo", True, 20)
    assert (race.phase, race.starts_at, race.closes_at) == ("countdown", 3020, 303_020)
    assert lobby.set_ready(race, "bo", True, 30) is race


def test_only_the_host_starts_and_only_once():
    race = lobby_of("ana", "bo", seats=3)
    with pytest.raises(Refusal, match="only the host"):
        lobby.start(race, "bo", 0)
    with pytest.raises(Refusal, match="already started"):
        lobby.start(lobby.start(race, "ana", 0), "ana", 0)


def test_a_touch_gives_a_lobby_another_hour():
    race = lobby.set_ready(lobby_of("ana", "bo"), "ana", True, 500)
    assert (at(race, HOUR + 499).phase, at(race, HOUR + 500).phase) == ("lobby", "cancelled")


@pytest.mark.parametrize(
    ("activity", "ended_at", "ending"),
    [
        (Activity(), 63_000, "idle_limit"),
        (Activity(100_000), 160_000, "idle_limit"),
        (Activity(290_000), 303_000, "time_limit"),
        (Activity(9000, all_stopped=True), 9000, "all_stopped"),
    ],
)
def test_a_race_ends_at_its_first_deadline_however_late_it_is_looked_at(activity, ended_at, ending):
    race = lobby.start(lobby_of("ana", "bo"), "ana", 0)
    assert at(race, ended_at - 1, activity).phase == "running"
    over = at(race, HOUR, activity)
    assert (over.phase, over.ended_at, over.ending) == ("over", ended_at, ending)
    assert at(over, 2 * HOUR, activity) is over


def test_a_race_that_is_cut_short_in_its_countdown_still_ends():
    race = cut_short(lobby.start(lobby_of("ana", "bo", countdown=30), "ana", 0), 1000)
    assert at(race, 2000).phase == "over"
