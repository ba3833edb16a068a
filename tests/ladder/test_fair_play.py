"""The ways in which one visitor could top every board, on default settings."""

from itertools import cycle, product
from random import Random

import pytest

from samedeal_protocol.games import MODES
from samedeal_protocol.strategies import PACE
from samedeal_server.deals.rules import Deal
from samedeal_server.ladder.rules.leaderboards import LeaderboardId
from samedeal_server.ladder.rules.rating import Rating
from samedeal_server.ladder.rules.reactions import reactions, too_fast
from samedeal_server.ladder.store import leaderboards, ratings
from samedeal_server.players.store import player_key
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.skipping import played_out
from samedeal_server.races.rules.table import Table
from samedeal_server.store.commit import Commit
from samedeal_server.values import DAY
from tests.support.ladder import dealt, listed, play_out, store_of, values
from tests.support.tables import lobby_of
from tests.support.tournaments import finish_with, next_race, organise
from tests.support.wire import column, eventually, race_between


@pytest.fixture
async def node(start_node):
    return await start_node(no_rate_limits=False)


def bots_game(mode, strength, seed):
    race = lobby_of("bot", mode=mode).with_entrant("bot", strength=strength)
    table = Table(race.but(deal=Deal.from_seed(str(seed), "server"), phase="running", starts_at=0))
    played_out(table, 0, Random(seed))
    return table.seats[0]


def retimed(seat, pause):
    """The same moves. `pause` gives the milliseconds before one, from it and the one before."""
    again, time = Seat(0, seat.opening), 0
    for before, line in zip([None, *seat.moves], seat.moves, strict=False):
        time += pause(line, before)
        again.add(line.at(time))
    return again


def test_no_house_bot_at_its_usual_pace_is_held_in_a_thousand_games():
    kinds = cycle(product(MODES, PACE))
    assert not any(too_fast(bots_game(*next(kinds), seed)) for seed in range(1000))


@pytest.mark.parametrize("mode", ["aces-up", "vegas-3", "vegas-1"])
def test_only_the_time_to_use_a_new_card_is_judged(mode):
    games = [bots_game(mode, "hard", seed) for seed in range(12)]
    long = [seat for seat in games if len(reactions(seat)) >= 6]
    assert len(long) >= 6
    for seat in long:
        assert too_fast(retimed(seat, lambda *_: 10))
        # Whoever looks at each new card, and does all else in a burst, as after a lost line.
        assert not too_fast(retimed(seat, lambda _, before: 200 if before and before.shown else 0))
        assert not too_fast(retimed(seat, lambda line, _: 0 if line.move == "d" else 200))


def test_a_few_blind_taps_that_land_are_not_held():
    seat = bots_game("aces-up", "hard", 1)
    quick = retimed(seat, lambda line, _: 20 if line.seq < 0.55 * seat.seq else 400)
    assert sum(time < 150 for time in reactions(quick)) >= 6
    assert not too_fast(quick)


async def test_the_daily_deals_hints_copied_at_machine_speed_are_held(node, ana, bo, monkeypatch):
    # However slow this machine is, it is then quicker than a person.
    monkeypatch.setattr("samedeal_server.ladder.rules.reactions.QUICKEST", 600_000)
    scouted, race = [(await p.ok("daily", mode="aces-up"))["race"] for p in (bo, ana)]
    line = []
    while (await bo.board(scouted))["status"] == "playing":
        line.append((await bo.ok("hint", race=scouted))["move"])
        await bo.play(scouted, line[-1])
    assert (await ana.play(race, *line))["score"] == 48
    (row,) = (await ana.over(race))["players"]
    assert (row["held"], row["unlisted"], row["rank"]) == (True, "held", 1)
    assert await values(ana, "daily") == await values(ana, "best") == {}
    assert (await ana.ok("watch_daily", mode="aces-up"))["standings"] == []


async def test_private_races_against_a_second_guest_give_three_wins_and_no_best(node, ana, bo):
    for _ in range(4):
        over = await play_out(await race_between(ana, bo), {bo: 1, ana: 4})
    assert (over["players"][0]["capped"], over["players"][0]["off_best"]) == (["wins"], True)
    assert (await values(ana, "wins"), await values(ana, "best")) == ({ana.id: 3}, {})
    await play_out(await race_between(ana), {ana: 2})
    assert await values(ana, "best") == {ana.id: 2}


async def test_a_private_swiss_and_then_new_guests_give_five_rated_results(node, ana, connect):
    races = []
    for rounds in 5, 1, 1, 1:
        guest = await connect(node)
        await organise(ana, [ana, guest], rounds=rounds)
        for _ in range(rounds):
            races.append(await next_race(ana, races))
            await finish_with(guest, races[-1], 1)
            await finish_with(ana, races[-1], 4)
    over = [await ana.over(race) for race in races]
    assert [bool(column(race, "rating")[ana.id]) for race in over] == [1, 1, 1, 0, 0, 1, 1, 0]
    assert (over[3]["unrated"], bool(column(over[-1], "rating")[guest.id])) == ("capped", True)
    assert (await ana.ok("profile"))["modes"][0]["rated"] == 5
    assert await values(ana, "wins") == {ana.id: 5}


async def test_a_quick_match_is_a_best_game_against_a_rival_over_a_day_old(node, ana, bo):
    await store_of(node).call("HSET", player_key(bo.id), "since", bo.welcome["now"] - DAY - 1)
    over = await play_out(await dealt(node, ana, bo, kind="quick"), {bo: 1, ana: 4})
    assert all(column(over, "rating").values())
    assert await values(ana, "best") == {ana.id: 4}


async def test_it_is_lifted_by_its_own_setting(start_node, connect, every_game_is_held):
    node = await start_node(no_rate_limits=False, fair_play=False)
    ana, bo = await connect(node), await connect(node)
    for _ in range(4):
        await play_out(await dealt(node, ana, bo), {bo: 1, ana: 4})
    assert (await values(ana, "wins"), len(await values(ana, "best"))) == ({ana.id: 4}, 2)


async def test_settled_ratings_rank_first_on_a_board_of_the_first_release(node, ana, start_node):
    store, board = store_of(node), LeaderboardId("rating", "aces-up")
    await eventually(lambda: store.call("DEL", leaderboards.SETTLED_FIRST))
    stored = Rating(mu=40, races=2), Rating(mu=20, sigma=3, races=30)
    lucky, steady = await listed(node, board, [rating.points for rating in stored])
    commit = Commit()
    for id, rating in zip((lucky, steady), stored, strict=True):
        ratings.save(commit, id, "aces-up", rating)
    await store.commit(commit)
    await start_node()
    await eventually(lambda: store.call("EXISTS", leaderboards.SETTLED_FIRST))
    assert list((await values(ana, "rating")).items()) == [(steady, 1300), (lucky, 2100)]
