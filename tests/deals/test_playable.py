"""Playable deals: those that the expert wins."""

import math
from itertools import count

import pytest

from samedeal_protocol.games import MODES
from samedeal_protocol.shuffle import deck_of
from samedeal_server.deals import store as deals
from samedeal_server.deals.commands import Deals
from samedeal_server.deals.rules import Deal, Pool
from samedeal_server.races.store import races
from samedeal_server.solver import engine, playable
from tests.support.ladder import dealt, play_out, values
from tests.support.solver import proven
from tests.support.tournaments import next_race, organise
from tests.support.wire import race_between

PLAYABLE = Pool("aces-up", "playable")


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr("samedeal_server.deals.commands.PATIENCE", math.inf)


def expert_wins(mode, deal):
    line, end = engine.play(MODES[mode].deal(deal.deck))
    return end.status == "won" and line == deal.proof


async def deal_of(node, race):
    return (await races.load(node.node.app.store, race)).race.deal


@pytest.mark.parametrize("mode", ["aces-up-strict", "vegas-1"])
async def test_an_empty_pool_still_gives_a_deal_that_the_expert_wins(node, mode):
    assert expert_wins(mode, await node.node.app.deals.draw(mode, "playable"))


async def test_a_search_that_takes_too_long_is_refused_with_what_to_do(node, ana, monkeypatch):
    monkeypatch.setattr("samedeal_server.deals.commands.PATIENCE", -1)
    refusal = await ana.ask("create", mode="aces-up", deal="playable")
    assert refusal["code"] == "rate_limited"
    assert "choose a winnable one" in refusal["message"]
    await ana.ok("create", mode="aces-up", deal="winnable")


@pytest.mark.parametrize("status", ["won", "finished"])
def test_a_game_in_parts_ends_as_the_experts_whole_game_does(status):
    games = ((s, *engine.play(MODES["aces-up"].deal(deck_of(s)))) for s in map(str, count()))
    seed, line = next((seed, line) for seed, line, end in games if end.status == status)
    tried, parts = playable.Candidate(seed), 0
    while tried and not tried.won:
        tried, parts = playable.search("aces-up", tried, 0), parts + 1
    assert parts > 1
    assert tried == ((seed, line, True) if status == "won" else None)


async def test_hints_are_the_experts_moves_and_protocol_1_is_told_winnable(node, ana):
    await deals.add(node.node.app.store, Pool("aces-up"), proven(1))
    race = await race_between(ana, mode="aces-up", deal="playable")
    deal = await deal_of(node, race)
    assert expert_wins("aces-up", deal)
    for move in deal.proof:
        assert (await ana.ok("hint", race=race))["move"] == move
        board = await ana.play(race, move)
    assert board["status"] == "won"
    assert (await ana.over(race))["settings"]["deal"] == "winnable"


async def test_a_tournament_deals_them_from_a_reserve_of_their_own(node, ana, bo):
    await deals.add(node.node.app.store, Pool("aces-up"), proven(2))
    await organise(ana, [ana, bo], format="swiss", rounds=1, deal="playable")
    assert expert_wins("aces-up", await deal_of(node, await next_race(ana)))
    assert await deals.sizes(node.node.app.store, [Pool("aces-up")]) == [2]


async def test_a_challenge_takes_one_from_the_pool(node, ana):
    kept = proven(1)
    await deals.add(node.node.app.store, PLAYABLE, kept)
    made = await ana.ok("create_challenge", mode="aces-up", deal="playable")
    attempt = await ana.ok("play_challenge", challenge=made["challenge"])
    assert [await deal_of(node, attempt["race"])] == kept


async def test_one_is_kept_until_a_node_is_asked_for_them(node, monkeypatch):
    app = node.node.app
    monkeypatch.setattr(
        app.runtime, "config", app.runtime.config.model_copy(update={"pool_size": 8})
    )
    dealer = Deals(app.runtime, app.solver)
    for mode in MODES:
        await deals.add(app.store, Pool(mode), [Deal.shuffled()] * 8)
        await deals.add(app.store, Pool(mode, "playable"), [Deal.shuffled()])
    await dealer.restock()
    assert app.solver.workers[0].process is None
    await dealer.draw("aces-up", "playable")
    await dealer.restock()
    assert await deals.sizes(app.store, [PLAYABLE, Pool("vegas-3", "playable")]) == [2, 1]
    assert expert_wins("aces-up", await deals.take(app.store, PLAYABLE))


async def test_they_count_for_wins_and_rating_but_not_for_best(node, ana, bo):
    race = await dealt(node, ana, bo, kind="quick", settings={"deal": "playable"})
    over = await play_out(race, {bo: 1, ana: 4})
    assert [row["off_best"] for row in over["players"]] == [True, True]
    wins, ratings, best = [await values(ana, board) for board in ("wins", "rating", "best")]
    assert (wins, len(ratings), best) == ({ana.id: 1}, 2, {})


async def test_they_neither_cost_nor_pay_on_the_bankroll(node, ana):
    race = await dealt(node, ana, mode="vegas-3", settings={"deal": "playable"})
    await ana.play(race, "t6>f", "finish")
    await ana.over(race)
    assert await values(ana, "bankroll", "vegas-3") == {}
