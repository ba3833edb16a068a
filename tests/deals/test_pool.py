"""Winnable deals, as a node hands them out."""

import asyncio

import pytest

from samedeal_protocol.games import MODES
from samedeal_protocol.shuffle import deck_of
from samedeal_server.deals import store as deals
from samedeal_server.deals.rules import Pool
from samedeal_server.deals.store import Order
from samedeal_server.runtime.workers import Urgency
from samedeal_server.solver import budgets
from samedeal_server.solver.lines import positions_along
from samedeal_server.store.commit import Commit
from tests.support.solver import proven, reserve_becomes, reserved, solver_held
from tests.support.wire import eventually


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    """A busy machine leaves a low-priority worker little time."""
    monkeypatch.setattr(budgets, "STOCK", 2000)


def is_proven(mode, deal):
    start = MODES[mode].deal(deck_of(deal.seed))
    return deal.deck == deck_of(deal.seed) and positions_along(start, deal.proof)[-1].won


async def holds(app, mode, count):
    return (await deals.sizes(app.store, [Pool(mode)]))[0] >= count


@pytest.mark.parametrize("mode", MODES)
async def test_an_empty_pool_still_gives_a_proven_deal(node, mode):
    assert is_proven(mode, await node.node.app.deals.draw(mode, "winnable"))


async def test_any_deal_needs_no_solver(node):
    dealer = node.node.app.deals
    assert len({(await dealer.draw("vegas-1", "any")).seed for _ in range(250)}) == 250
    assert node.node.app.solver.workers[0].process is None


async def test_two_nodes_never_hand_out_the_same_stocked_deal(start_node):
    one, other = [(await start_node()).node.app for _ in range(2)]
    await deals.add(one.store, Pool("aces-up"), stocked := proven(6))
    drawn = await asyncio.gather(*(a.deals.draw("aces-up", "winnable") for a in (one, other) * 4))
    assert len({deal.seed for deal in drawn}) == 8
    assert set(stocked) <= set(drawn)
    assert all(is_proven("aces-up", deal) for deal in drawn)


async def test_the_pools_fill_by_themselves_and_again_after_a_draw(start_node):
    app = (await start_node(pool_size=1)).node.app
    for mode in MODES:
        await eventually(lambda mode=mode: holds(app, mode, 1), 90)
    await app.deals.draw("vegas-3", "winnable")
    await eventually(lambda: holds(app, "vegas-3", 1), 90)


async def test_two_orders_add_up_and_what_is_not_used_goes_back(node):
    app = node.node.app
    for holder, count in ("ONE", 3), ("TWO", 2):
        app.deals.reserves.order(Order(holder, Pool("aces-up"), count))
    await reserve_becomes(app, "ONE", 3)
    await reserve_becomes(app, "TWO", 2)
    kept = await deals.take_reserved(app.store, Commit(), Order("ONE", Pool("aces-up"), 3))
    assert all(is_proven("aces-up", deal) for deal in kept)
    app.deals.reserves.order(Order("ONE", Pool("aces-up"), 0))
    await reserve_becomes(app, "ONE", 0)
    pool = await app.store.call("LRANGE", deals.pool_key(Pool("aces-up")), 0, -1)
    assert {deal.model_dump_json() for deal in kept} <= set(pool)
    assert await reserved(app, "TWO") == 2


async def test_a_reserve_leaves_the_pool_its_share_but_always_gets_one_deal(node):
    store = node.node.app.store
    await deals.add(store, Pool("aces-up"), proven(5))
    assert await deals.reserve(store, Order("ONE", Pool("aces-up"), 9), pool_keeps=2) == 3
    assert await deals.reserve(store, Order("TWO", Pool("aces-up"), 9), pool_keeps=2) == 1
    assert await deals.sizes(store, [Pool("aces-up")]) == [1]


async def test_reserved_deals_leave_with_one_commit_and_no_other(node):
    store, order = node.node.app.store, Order("ONE", Pool("aces-up"), 2)
    await deals.reserve(store, order._replace(wanted=3), 0, stocked := proven(3))
    first, second = Commit(), Commit()
    for commit in first, second:
        assert await deals.take_reserved(store, commit, order) == stocked[:2]
    assert (await store.commit(first), await store.commit(second)) == (True, False)
    assert await deals.take_reserved(store, Commit(), order) == stocked[2:]


@pytest.mark.parametrize(("held", "taken"), [(1, 1), (2, 1), (3, 2), (4, 4)])
async def test_a_reserve_that_is_short_anyway_keeps_its_spare(node, held, taken):
    store, order = node.node.app.store, Order("ONE", Pool("aces-up"), 4)
    await deals.reserve(store, order, 0, proven(held))
    assert len(await deals.take_reserved(store, Commit(), order, spare=1)) == taken


async def test_an_order_goes_before_an_analysis_and_after_a_hint(node, tmp_path):
    app = node.node.app
    async with solver_held(app, tmp_path):
        app.deals.reserves.order(Order("ONE", Pool("aces-up"), 500))
        await eventually(lambda: app.solver.ahead_of(Urgency.BULK) == 2)
        assert app.solver.ahead_of(Urgency.PLAYER) == 0
    assert await app.solver.call(int, Urgency.PLAYER) == 0


async def test_a_last_call_on_an_empty_pool_waits_for_one_proof(node, tmp_path, monkeypatch):
    monkeypatch.setattr("samedeal_server.deals.commands.reserves.LAST_CALL", 0)
    app = node.node.app
    async with solver_held(app, tmp_path):
        call = asyncio.create_task(app.deals.reserves.last_call(Order("ONE", Pool("aces-up"), 250)))
        await eventually(lambda: app.solver.ahead_of(Urgency.ROUND))
        assert not call.done()
    await call
    assert 0 < await reserved(app, "ONE") < 250
