"""Each format's pairings and standings, played on paper."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samedeal_protocol.errors import Refusal
from samedeal_server.tournaments.rules import course, entries, organising
from samedeal_server.tournaments.rules.formats import FORMATS, PAIRED
from samedeal_server.tournaments.rules.formats.knockout import bracket
from samedeal_server.tournaments.rules.standings import standings_of
from samedeal_server.tournaments.rules.state import TournamentState
from tests.support.random_events import events
from tests.support.tournaments import NOW, entry, paired, played, raced, started, table

FIELDS = st.integers(2, 64)
SEEDS = st.integers(0, 2**32)


def seats(state):
    return [match.seats for match in state.present]


def meetings(state):
    return Counter(frozenset(match.seats) for match, _ in state.decided())


def troubled(format, players, rounds, seed):
    """Played to the end, with draws, no-shows, withdrawals, removals, returns and late entries."""
    random = Random(seed)
    state = started(format, players, rounds, mode="vegas-1")

    def outcome(_):
        return (
            None if random.random() < 0.15 else (random.choice((-52, -47, 3)), random.randrange(2))
        )

    def meddle(state):
        someone = random.choice(state.entries).id
        deeds = (
            lambda: entries.withdraw(state, someone),
            lambda: organising.remove(state, someone),
            lambda: entries.join(state, state.entries[state.number_of(someone)]),
            lambda: entries.join(state, entry(len(state.entries))),
        )
        try:
            return course.advance(random.choice(deeds)(), NOW)
        except Refusal:
            return state

    while not state.ended:
        replay, expected = course.tables_to_rerun(state), FORMATS[format].contenders(state)
        needed = FORMATS[format].deals_needed(state)
        state = paired(state)
        if not replay:
            assert sorted(number for table in seats(state) for number in table) == expected
            assert sum(match.racing for match in state.present) <= needed
        state = meddle(raced(meddle(state), outcome))
    return state


@pytest.mark.parametrize("format", PAIRED)
@given(FIELDS, st.integers(1, 7), SEEDS)
def test_any_tournament_ends_with_everyone_ranked_once(format, players, rounds, seed):
    assert_ranked_once(troubled(format, players, rounds, seed))


@pytest.mark.parametrize("format", sorted(FORMATS.keys() - PAIRED.keys()))
def test_so_does_any_league_or_arena_that_was_played(format):
    played = [event.state for event in events(format) if event.state.rounds]
    assert len(played) > 100
    for state in played:
        assert_ranked_once(state)


def assert_ranked_once(state):
    format = state.format
    assert state.phase == "over"
    assert state.ended_early or len(state.rounds) == FORMATS[format].length(state)
    assert all(match.points is not None for round in state.rounds for match in round.matches)
    assert TournamentState.model_validate_json(state.model_dump_json()) == state

    standings, out = standings_of(state), FORMATS[format].eliminated(state)
    assert sorted(row.player.id for row in standings) == sorted(e.id for e in state.entries)
    order = [(row.status == "removed", bool(row.unplayed), -row.points) for row in standings]
    assert order == sorted(order)
    for place, row in enumerate(standings, 1):
        above = standings[place - 2]
        level = (above.points, above.tiebreaks) == (row.points, row.tiebreaks)
        first_free = max(place, above.rank + 1) if place > 1 else 1
        kept_off = 4 if row.unplayed else 2 if row.seeding - 1 in out else 1
        assert row.rank == max(first_free, kept_off) or (level and row.rank == above.rank)


@given(FIELDS, st.integers(1, 7), SEEDS)
def test_a_series_sums_scores_with_an_untouched_deal_for_each_missed_round(players, rounds, seed):
    state = troubled("series", players, rounds, seed)
    races, limit = [round.matches[0] for round in state.rounds], state.settings.time_limit * 1000
    for row in standings_of(state):
        marks = [dict(zip(m.seats, m.marks, strict=True)).get(row.seeding - 1) for m in races]
        assert row.points == sum(mark.score if mark else -52 for mark in marks)
        assert row.tiebreaks == [sum(m.time if m and m.moved else limit for m in marks)]


@given(FIELDS, st.integers(1, 7), SEEDS)
def test_a_swiss_table_gives_one_point_unless_nobody_earned_it(players, rounds, seed):
    state = troubled("swiss", players, rounds, seed)
    for round in state.rounds:
        assert sum(match.race is None for match in round.matches) <= 1
    for match, points in state.decided():
        if match.race is None:
            assert points == (1,)
            continue
        assert sorted(points) in ([0, 1], [0.5, 0.5], [0, 0])
        assert all(mark.moved for mark, earned in zip(match.marks, points, strict=True) if earned)
        if all(state.entries[number].status != "removed" for number in match.seats):
            assert sum(points) == any(mark.moved for mark in match.marks)


@given(FIELDS, SEEDS)
def test_nobody_plays_on_in_a_knockout_without_surviving_the_round_before(players, seed):
    state = troubled("knockout", players, 1, seed)
    alive = set(range(players))
    for round in state.rounds:
        assert all(set(m.seats) <= alive and sum(m.points) <= 1 for m in round.matches)
        alive = {n for m in round.matches for n, won in zip(m.seats, m.points, strict=True) if won}
    assert state.ended_early or len(alive) <= 1


@given(FIELDS, SEEDS)
def test_swiss_has_no_rematch_or_second_bye_in_a_field_that_stays(players, seed):
    random = Random(seed)
    state = started("swiss", players, rounds=min(players - 1 + players % 2, 9))
    while not state.ended:
        state = raced(paired(state), lambda _: random.randrange(3))
    assert set(meetings(state).values()) == {1}


@pytest.mark.parametrize("players", [6, 7, 8, 10])
def test_swiss_looks_ahead_so_that_everyone_can_meet_everyone(players):
    for seed in range(25):
        random, state = Random(seed), started("swiss", players, rounds=players - 1 + players % 2)
        while not state.ended:
            state = raced(paired(state), lambda _, random=random: random.randrange(9))
        assert set(meetings(state).values()) == {1}


def test_swiss_spreads_rematches_when_there_are_more_rounds_than_opponents():
    state = started("swiss", 4, rounds=6)
    while not state.ended:
        state = played(state, 4, 3, 2, 1)
    assert list(meetings(state).values()) == [2] * 6


def test_swiss_pairs_top_half_with_bottom_half_then_like_with_like():
    state = played(started("swiss", 9), 9, 8, 7, 6, 5, 4, 3, 2, 1)
    assert seats(state) == [(0, 4), (1, 5), (2, 6), (3, 7), (8,)]
    winners = {0, 1, 2, 3, 8}
    following = seats(paired(state))
    assert sum(len(winners & set(pair)) == 1 for pair in following) == 1
    assert following[-1][0] not in winners


def test_swiss_ties_go_by_buchholz_then_sonneborn_berger():
    state = played(started("swiss", 4, rounds=3), 2, 1, 1, 1)
    assert table(state) == [
        (1, "p0", 1, 0, 0),
        (2, "p1", 0.5, 0.5, 0.25),
        (2, "p3", 0.5, 0.5, 0.25),
        (4, "p2", 0, 1, 0),
    ]
    wins = {(0, 1): 1, (0, 3): 0, (1, 2): 2, (2, 3): 3}
    while not state.ended:
        state = paired(state)
        winners = {wins[tuple(sorted(pair))] for pair in seats(state)}
        state = raced(state, lambda number, winners=winners: int(number in winners))
    assert table(state) == [
        (1, "p0", 2, 4, 2.5),
        (2, "p1", 1.5, 4.5, 2.75),
        (3, "p3", 1.5, 4.5, 1.75),
        (4, "p2", 1, 5, 1.5),
    ]


def test_less_time_breaks_a_tie_in_a_series():
    state = played(started("series", 3, rounds=1), (9, 700), (9, 500), (9, 700))
    assert table(state) == [(1, "p1", 9, 500), (2, "p0", 9, 700), (2, "p2", 9, 700)]


def test_the_best_seeds_meet_last():
    assert [seed + 1 for seed in bracket(3)] == [1, 8, 4, 5, 2, 7, 3, 6]


def test_the_highest_ratings_get_a_knockouts_byes():
    state = paired(started("knockout", 6, ratings={f"p{n}": 1000 + n for n in range(6)}))
    names = [[state.entries[number].id for number in table] for table in seats(state)]
    assert names == [["p5"], ["p2", "p1"], ["p4"], ["p3", "p0"]]


@given(FIELDS)
def test_a_knockout_takes_one_race_fewer_than_it_has_players(players):
    state = started("knockout", players)
    while not state.ended:
        state = raced(paired(state), lambda number: 64 - number)
    assert sum(match.race is not None for match, _ in state.decided()) == players - 1
    assert [row[0] for row in table(state)][:5] == [1, 2, 3, 3, 5][:players]


def test_a_drawn_knockout_race_is_replayed_in_the_same_round():
    drawn = played(started("knockout", 2), 5, 5)
    assert (drawn.phase, course.deadline(drawn, NOW)) == ("running", course.AT_ONCE)
    state = played(drawn, 1, 2)
    assert state.present[0].drawn == (drawn.present[0].race,)
    assert (len(state.rounds), table(state)) == (1, [(1, "p1", 1), (2, "p0", 0)])


def test_nobody_goes_on_from_a_table_where_neither_moves():
    state = played(started("knockout", 4), None, 2, 1, None)
    assert seats(paired(state)) == [(1,)]
    final = course.advance(paired(state), NOW)
    assert table(final) == [(1, "p1", 2), (2, "p2", 0), (4, "p0", 0), (4, "p3", 0)]


def test_a_final_in_which_neither_moves_has_no_champion():
    state = played(played(started("knockout", 4), 4, 3, 2, 1), None, None)
    assert [row[0] for row in table(state)] == [2, 2, 3, 3]


def test_a_withdrawal_from_a_knockout_is_a_walkover():
    state = entries.withdraw(played(started("knockout", 4), 4, 3, 2, 1), "p0")
    state = course.advance(paired(state), NOW)
    assert (state.phase, table(state)[:2]) == ("over", [(1, "p1", 2), (2, "p0", 1)])
