"""Winnable deals, as a node hands them out."""

import asyncio

import pytest

from samedeal_protocol.games import MODES
from samedeal_protocol.shuffle import deck_of
from samedeal_server.deals import store as deals
from samedeal_server.solver import budgets
from samedeal_server.solver.lines import positions_along
from tests.support.wire import eventually


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    """A busy machine leaves a low-priority worker little time."""
    monkeypatch.setattr(budgets, "STOCK", 2000)


def is_proven(mode, deal):
    start = MODES[mode].deal(deck_of(deal.seed))
    return deal.deck == deck_of(deal.seed) and positions_along(start, deal.proof)[-1].won


async def holds(app, mode, count):
    return (await deals.sizes(app.store, [mode]))[0] >= count


@pytest.mark.parametrize("mode", MODES)
async def test_an_empty_pool_still_gives_a_proven_deal(node, mode):
    assert is_proven(mode, await node.node.app.deals.draw(mode, "winnable"))


async def test_any_deal_needs_no_solver(node):
    dealer = node.node.app.deals
    assert len({deal.seed for deal in await dealer.draw_many("vegas-1", "any", 250)}) == 250
    assert node.node.app.solver.workers[0].process is None


async def test_two_nodes_never_hand_out_the_same_stocked_deal(start_node):
    one, other = [(await start_node()).node.app for _ in range(2)]
    one.deals.stock("aces-up", 6)
    await eventually(lambda: holds(one, "aces-up", 6), 90)
    stocked = set(await one.store.call("LRANGE", deals.pool_key("aces-up"), 0, -1))
    hands = await asyncio.gather(
        *(app.deals.draw_many("aces-up", "winnable", 2) for app in (one, other, one, other))
    )
    drawn = [deal for hand in hands for deal in hand]
    assert len({deal.seed for deal in drawn}) == 8
    assert stocked <= {deal.model_dump_json() for deal in drawn}
    assert all(is_proven("aces-up", deal) for deal in drawn)


async def test_the_pools_fill_by_themselves_and_again_after_a_draw(start_node):
    app = (await start_node(pool_size=1)).node.app
    for mode in MODES:
        await eventually(lambda mode=mode: holds(app, mode, 1), 90)
    await app.deals.draw("vegas-3", "winnable")
    await eventually(lambda: holds(app, "vegas-3", 1), 90)
