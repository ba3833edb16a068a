"""Faults at the very commit that deals or closes a race, which no client can time."""

import asyncio

import pytest

from samedeal_server.players import store as players
from samedeal_server.store.errors import Unavailable
from tests.support.ladder import PAYS, dealt, store_of, values
from tests.support.wire import eventually, race_between

MODE = "vegas-1"


def intercept(node, instead, writing=":career"):
    """Hands `instead` each commit of a node that writes such a key, and the way to store it."""
    store = store_of(node)
    real = store.commit

    async def commit(planned):
        if any(writing in write[1] for write in planned.writes):
            return await instead(lambda: real(planned))
        return await real(planned)

    store.commit = commit


def die_at_commit(node, *, stored, writing=":career"):
    """From that commit on, the node neither reaches the store nor hears from it."""
    died, store = asyncio.Event(), store_of(node)

    async def hang(*_):
        await asyncio.Future()

    async def die(store_it):
        if stored:
            assert await store_it()
        store._exchange = hang
        died.set()
        await hang()

    intercept(node, die, writing)
    return died


async def almost_over(node, ana, bo):
    race = await dealt(node, ana, bo, mode=MODE, kind="quick")
    await ana.play(race, *PAYS, "finish")
    await bo.play(race, "d")
    return race


async def assert_counted_once(node, connect, race, ana, bo):
    reader = await connect(node)
    await reader.ok("watch", race=race)
    await reader.over(race)
    await node.node.app.races.writer.change(race, lambda state, now: state.but(touched_at=now))
    assert await values(reader, "rating", MODE) == {ana.id: 1669, bo.id: 1331}
    for period in "day", "week", "all":
        assert await values(reader, "wins", MODE, period=period) == {ana.id: 1}
        assert await values(reader, "bankroll", MODE, period=period) == {ana.id: -47, bo.id: -52}
    totals = (await reader.ok("profile", player=ana.id))["modes"][-1]
    assert (totals["games"], totals["rated"]) == (1, 1)


@pytest.mark.parametrize("stored", [False, True], ids=["before", "after"])
async def test_the_node_dies_at_the_commit(node, start_node, connect, ana, bo, stored):
    race = await almost_over(node, ana, bo)
    died = die_at_commit(node, stored=stored)
    await bo.send("move", race=race, seq=2, move="finish")
    await died.wait()
    await assert_counted_once(await start_node(), connect, race, ana, bo)


async def test_the_commits_reply_is_lost(node, connect, ana, bo):
    race, lost = await almost_over(node, ana, bo), []

    async def lose_reply(store_it):
        lost.append(await store_it())
        raise Unavailable

    intercept(node, lose_reply)
    await bo.play(race, "finish")
    await assert_counted_once(node, connect, race, ana, bo)
    assert lost == [True]


async def test_two_nodes_settle_together(node, start_node, connect, ana, bo):
    nodes, both_decided, outcomes = (node, await start_node()), asyncio.Barrier(2), []
    race = await almost_over(node, ana, bo)

    async def together(store_it):
        await both_decided.wait()
        outcomes.append(stored := await store_it())
        return stored

    for each in nodes:
        intercept(each, together)
    await bo.play(race, "finish")
    await asyncio.gather(
        *(each.node.app.races.writer.change(race, lambda r, _: r) for each in nodes)
    )
    assert sorted(outcomes) == [False, True]
    await assert_counted_once(node, connect, race, ana, bo)


async def test_two_races_of_one_player_that_close_together_both_move_the_rating(node, ana, bo, cy):
    races = {other: await almost_over(node, ana, other) for other in (bo, cy)}
    both_decided, outcomes = asyncio.Barrier(2), []

    async def together(store_it):
        if not outcomes:
            await both_decided.wait()
        outcomes.append(stored := await store_it())
        return stored

    intercept(node, together)
    for other, race in races.items():
        await other.play(race, "finish")
    changes = [(await ana.over(race))["players"][0]["rating"] for race in races.values()]
    first, second = sorted(changes, key=lambda change: change["before"])
    assert (first["before"], first["after"]) == (1500, second["before"])
    assert (await values(ana, "rating", MODE))[ana.id] == second["after"]


async def test_a_ban_between_the_decision_and_the_commit_holds(node, ana, bo):
    race, store = await almost_over(node, ana, bo), store_of(node)

    async def ban_first(store_it):
        await store.call("HSET", players.player_key(ana.id), "banned", 1)
        return await store_it()

    intercept(node, ban_first)
    await bo.play(race, "finish")
    await bo.over(race)
    assert await store.call("KEYS", "sd:board:*:wins:*") == []


@pytest.mark.parametrize("stored", [False, True], ids=["before", "after"])
async def test_a_node_that_dies_as_it_deals_charges_once(node, start_node, connect, ana, stored):
    died = die_at_commit(node, stored=stored, writing=":bankroll")
    race = (await ana.ok("create", mode=MODE, seats=1, deal="any", countdown=0.05))["race"]
    await ana.ok("ready", race=race)
    await died.wait()
    back = await connect(await start_node(), token=ana.token)
    await back.ok("join", race=race)
    await back.board(race)
    await back.ok("leave", race=race)
    assert await values(back, "bankroll", MODE) == {ana.id: -52}


async def test_a_restart_in_mid_deal_charges_no_second_52(spawn_node, connect):
    node = await asyncio.to_thread(spawn_node)
    ana = await connect(node)
    race = await race_between(ana, mode=MODE)
    await ana.play(race, "d")
    node.kill()
    await asyncio.to_thread(node.start)
    ana = await connect(node, token=ana.token)
    await ana.ok("join", race=race)
    await ana.play(race, "d", "finish")
    await eventually(lambda: values(ana, "best", MODE))
    assert await values(ana, "bankroll", MODE) == {ana.id: -52}
