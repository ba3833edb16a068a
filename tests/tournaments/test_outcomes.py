"""Results that a room would accept: properties of random events in every format, and examples."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.tournaments import Ruling
from samedeal_server.tournaments.rules import course, entries, export, organising
from samedeal_server.tournaments.rules.formats import FORMATS, PAIRED
from samedeal_server.tournaments.rules.pictures import tournament_of
from samedeal_server.tournaments.rules.standings import standings_of
from tests.support.random_events import events
from tests.support.tournaments import NOW, entry, paired, played, raced, started, table

every_format = pytest.mark.parametrize("format", FORMATS)
BRACKETS = {"knockout"}
"""Where a bye is a place in the draw, and a loser is out."""


def can_pair(field, met):
    """Whether these players can all be paired without a rematch."""
    return not field or any(
        frozenset((field[0], other)) not in met
        and can_pair([n for n in field[1:] if n != other], met)
        for other in field[1:]
    )


@every_format
def test_nobody_is_on_the_podium_without_having_played(format):
    for event in events(format):
        for row in standings_of(event.state):
            assert bool(row.unplayed) == (row.seeding - 1 not in event.moves)
            assert row.rank > 3 or not row.unplayed


@every_format
def test_a_player_left_alone_overtakes_nobody(format):
    for before, after in (pair for event in events(format) for pair in event.dealt):
        seated = [number for match in after.present for number in match.seats]
        if len(seated) < 2:
            cards = FORMATS[format].scorecards(before)
            assert format in BRACKETS
            assert cards[seated[0]].points == max(card.points for card in cards)


@pytest.mark.parametrize("format", sorted(PAIRED.keys() - BRACKETS))
def test_a_bye_goes_to_the_lowest_player_who_can_have_it(format):
    for before, after in (pair for event in events(format) for pair in event.dealt):
        met = {frozenset(match.seats) for match, _ in before.decided()}
        field = [row.seeding - 1 for row in standings_of(before) if row.status == "active"]
        for (bye,) in (match.seats for match in after.present if not match.race):
            able = [
                n for n in field if {n} not in met and can_pair([m for m in field if m != n], met)
            ]
            assert not able or bye == able[-1]


@every_format
def test_missing_a_round_never_wins_a_tie_on_time(format):
    for event in events(format) if "time" in FORMATS[format].tiebreaks else ():
        rows = [row for row in standings_of(event.state) if row.status != "removed"]
        for above, below in combinations(rows, 2):
            if above.points == below.points:
                ahead = event.moves.get(above.seeding - 1, 0) - event.moves.get(
                    below.seeding - 1, 0
                )
                assert ahead == 0 or (ahead > 0 and above.rank < below.rank)


@pytest.mark.parametrize("format", sorted(BRACKETS))
def test_whoever_leaves_in_mid_race_does_not_go_on(format):
    walkouts = [(event.state, *walkout) for event in events(format) for walkout in event.walkouts]
    assert walkouts
    for state, number, round in walkouts:
        assert not any(number in m.seats for later in state.rounds[round:] for m in later.matches)
        assert all(row.rank > 1 for row in standings_of(state) if row.seeding - 1 == number)


@every_format
def test_an_entry_is_one_person_under_their_own_name_on_whichever_device(format):
    for event in events(format):
        assert set(Counter(e.owner for e in event.state.entries).values()) == {1}
        for number, e in enumerate(event.state.entries):
            assert e.name in (f"Player {number}", f"Named by p{number}")


@pytest.mark.parametrize("format", ["swiss", "series"])
def test_one_who_wins_twice_and_withdraws_from_a_field_of_two_is_champion(format):
    state = played(played(started(format, 2, pause=30), 2, 1), 2, 1)
    state = course.advance(entries.withdraw(state, "p0"), NOW)
    assert state.phase == "running", "the pause is time to come back in"
    state = course.advance(state, NOW._replace(now=state.next_round_at))
    assert (state.phase, len(state.rounds), table(state)[0][:2]) == ("over", 2, (1, "p0"))


@pytest.mark.parametrize("players", [5, 7])
def test_in_a_swiss_round_robin_each_bye_goes_to_the_lowest_without_one(players):
    for random in map(Random, range(15)):
        state, rested = started("swiss", players, rounds=players), set()
        while not state.ended:
            due = [r.seeding - 1 for r in standings_of(state) if r.seeding - 1 not in rested][-1]
            state = raced(paired(state), lambda _, random=random: random.randrange(9))
            assert state.present[-1].seats == (due,)
            rested.add(due)


def test_a_no_show_is_not_third_of_three_even_in_the_spreadsheet():
    state = played(started("series", 3, rounds=1), 2, 1, None)
    lines = export.as_csv(tournament_of(state, NOW)).decode().splitlines()
    assert [line.split(",")[0] for line in lines[1:]] == ["1", "2", "4"]


def test_a_top_seed_who_never_moves_is_not_champion():
    state = played(played(started("knockout", 3), None, 2, 1), None, None)
    assert [row[:2] for row in table(state)] == [(2, "p1"), (3, "p2"), (4, "p0")]


def test_a_ruling_can_place_a_player_who_made_no_move():
    state = played(started("knockout", 2), None, None)
    ruling = Ruling(round=1, table=1, note="Played with real cards")
    state = organising.set_result(state, ruling, {"p0": 0, "p1": 1})
    assert table(state) == [(1, "p1", 1), (4, "p0", 0)]


def test_a_leader_who_withdraws_in_mid_race_is_out_for_good():
    state = entries.withdraw(paired(started("knockout", 4)), "p0")
    with pytest.raises(Refusal, match="gone on without you"):
        entries.join(state, entry(0))
    assert paired(raced(state, [9, 3, 2, 1].__getitem__)).present[0].seats == (3, 1)


def test_a_series_tie_goes_to_whoever_played_every_round():
    state = played(played(started("series", 2, 2), (10, 5), (5, 200_000)), None, (5, 200_000))
    assert table(state) == [(1, "p1", 10, 400_000), (2, "p0", 10, 300_005)]
    assert [row.missed for row in standings_of(state)] == [None, 1]
