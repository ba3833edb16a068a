"""Entries, waits and the organiser's powers, played on paper."""

import csv
import io

import pytest

from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.events.tournaments import Ruling
from samedeal_server.tournaments.rules import course, entries, export, organising
from samedeal_server.tournaments.rules.pictures import tournament_of
from samedeal_server.tournaments.rules.state import SeatResult
from samedeal_server.values import Moment
from tests.support.tournaments import NOW, entry, lobby, paired, played, raced, started, table

RULING = Ruling(round=1, table=1, note="Her phone froze")


def statuses(state):
    return [entry.status for entry in state.entries]


def test_two_no_shows_in_a_row_withdraw_a_player_who_may_come_back():
    state = played(played(played(started("series", 3, 9), 1, None, 1), 1, 1, 1), 1, None, 1)
    assert statuses(state)[1] == "active"
    state = played(state, 1, None, 1)
    assert (statuses(state)[1], paired(state).present[0].seats) == ("absent", (0, 2))
    state = played(entries.join(state, entry(1)), 1, None, 1)
    assert statuses(state)[1] == "active"


def test_a_player_who_only_finishes_has_turned_up():
    state = started("swiss", 2)
    for _ in range(2):
        state = paired(state)
        marks = [SeatResult(1, 0, 0, False, True), SeatResult(1, 0, 0, False, False)]
        state = course.advance(course.record(state, {state.present[0].race: marks}), NOW)
    assert statuses(state) == ["active", "absent"]


def test_a_tournament_that_everyone_has_left_ends():
    state = played(played(started("swiss", 2), None, None), None, None)
    assert (state.phase, state.ended_early) == ("over", True)


def test_a_result_that_comes_twice_counts_once():
    state = paired(started("swiss", 4))
    results = {
        state.present[0].race: [SeatResult(1, 5, 9, True, True), SeatResult(2, 0, 0, False, False)]
    }
    once = course.record(state, results)
    assert course.record(once, results) is once


def test_the_pause_runs_from_the_last_result_and_a_hold_outlasts_it():
    state = played(started("series", 2, pause=30), 1, 2)
    assert course.deadline(state, NOW) == NOW.now + 30_000
    assert not course.round_due(state, NOW.now + 29_999)
    held = organising.hold(state, True)
    assert not course.round_due(held, NOW.now + 60_000)
    assert course.round_due(organising.hold(held, False), NOW.now + 60_000)


def test_a_distant_start_is_woken_for_once_before_to_order_its_deals():
    state = lobby("swiss", 9, starts_at=3_600_000)
    assert course.deadline(state, NOW) == 3_000_000
    assert (course.deadline(state, Moment(3_000_000)), course.deals_wanted(state)) == (3_600_000, 4)


def test_a_start_can_be_repeated_until_the_first_round_is_dealt():
    dealing = started("swiss", 2)
    assert organising.start(dealing, NOW.now) is dealing
    with pytest.raises(Refusal, match="already started"):
        organising.start(paired(dealing), NOW.now)


def test_a_set_time_is_not_put_off_by_an_outage():
    state = lobby("swiss", 2, starts_at=90_000)
    assert not course.start_due(state, Moment(40_000))
    assert course.start_due(state, Moment(40_000, lost=50_000))


def test_with_one_entrant_at_the_set_time_the_lobby_waits_for_the_organiser():
    state = course.begin(lobby("swiss", 1, starts_at=500), {}, NOW)
    assert (state.phase, state.starts_at) == ("lobby", None)


def test_a_forgotten_lobby_is_cancelled_and_a_forgotten_hold_keeps_its_results():
    later = Moment(NOW.now + course.PATIENCE)
    waiting = lobby("swiss", 2)
    assert course.deadline(waiting, NOW) == later.now
    assert course.advance(waiting, Moment(later.now - 1)) is waiting
    assert course.advance(waiting, later).phase == "cancelled"
    assert course.advance(lobby("swiss", 2, starts_at=later.now * 2), later).phase == "lobby"
    ended = course.advance(organising.hold(played(started("swiss", 2), 2, 1), True), later)
    assert (ended.phase, table(ended)[0][:3]) == ("over", (1, "p0", 1))


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (started("knockout", 4), "cannot be entered"),
        (paired(started("swiss", 2, rounds=1)), "last round"),
        (organising.cancel(lobby("series", 2)), "cancelled"),
    ],
)
def test_it_can_be_too_late_to_enter(state, words):
    with pytest.raises(Refusal, match=words):
        entries.join(state, entry(9))


def test_a_removed_player_forfeits_ranks_last_and_cannot_return():
    state = organising.remove(paired(played(started("swiss", 2), 9, 1)), "p0")
    state = raced(state, lambda number: 9 - number)
    assert [row[:3] for row in table(state)] == [(1, "p1", 1), (2, "p0", 1)]
    with pytest.raises(Refusal, match="removed you"):
        entries.join(state, entry(0))


def test_ending_a_knockout_puts_nobody_out_by_seeding():
    state = raced(organising.end(paired(started("knockout", 2))), lambda _: None)
    assert (state.phase, table(state)) == ("over", [(4, "p0", 0), (4, "p1", 0)])
    assert statuses(state) == ["active", "active"] and state.present[0].points is None


def test_a_ruling_on_a_running_table_stops_its_race_and_stands():
    state = organising.set_result(paired(started("swiss", 2)), RULING, {"p0": 0, "p1": 1})
    assert course.races_to_stop(state) == [state.present[0].race]
    state = raced(state, [9, None].__getitem__)
    assert (table(state)[0][:3], state.entries[1].missed) == ((1, "p1", 1), 0)


def test_a_ruling_in_a_series_replaces_one_score():
    state = organising.set_result(played(started("series", 3, 1), 3, 2, 1), RULING, {"p2": 40})
    assert [row[1:3] for row in table(state)] == [("p2", 40), ("p0", 3), ("p1", 2)]


@pytest.mark.parametrize(
    ("format", "points"),
    [
        ("swiss", {"p0": 1, "p1": 1}),
        ("swiss", {"p0": 1}),
        ("swiss", {"p0": 1, "nobody": 0}),
        ("knockout", {"p0": 0.5, "p1": 0.5}),
        ("series", {"p0": 49}),
        ("series", {"p0": 1.5}),
        ("series", {}),
    ],
)
def test_an_impossible_result_is_refused(format, points):
    with pytest.raises(Refusal, match="points: "):
        organising.set_result(played(started(format, 2), 2, 1), RULING, points)


def test_a_knockout_result_can_be_set_only_until_the_next_round_is_paired():
    state, upset = played(started("knockout", 4), 4, 3, 2, 1), {"p0": 0, "p3": 1}
    assert paired(organising.set_result(state, RULING, upset)).present[0].seats == (3, 1)
    with pytest.raises(Refusal, match="has been paired"):
        organising.set_result(paired(state), RULING, upset)


def test_an_entry_cannot_be_moved_to_someone_who_has_one():
    state = organising.issue_key(started("swiss", 2), "p0", "key")
    with pytest.raises(Refusal, match="already have"):
        entries.claim(state, Player(id="p1", name="Bo"), "key")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('Zoë, "Z"', 'Zoë, "Z"'),
        ("2 Pac", "2 Pac"),
        ('="&A1&"', '="=""&A1&"""'),
        *((text, f'="{text}"') for text in ("=1+1", "+1", "-x", "@SUM(A1)", "＝1", "007", "1/2")),
        *((text, f'="{text}"') for text in ("Jan 2", "3 May", "5 PM", "#N/A")),
    ],
)
def test_a_name_is_text_in_a_spreadsheet(name, cell):
    state = played(started("series", 2, mode="vegas-3").with_entry(0, name=name), (-2, 40), None)
    data = export.as_csv(tournament_of(state, NOW))
    assert data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[:2] == [
        ["rank", "name", "points", "time_ms", "status", "bot", "id"],
        ["1", cell, "-2", "40", "active", "no", "p0"],
    ]
