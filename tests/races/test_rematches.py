"""A rematch is an offer that both sides can see."""

import asyncio

import pytest

from bench.chaos.relay import Relay
from samedeal_server.races.commands.offers import EVERY, MAY_MISS
from samedeal_server.races.store import offers
from tests.support.clock import skip_ahead
from tests.support.wire import column, eventually, race_between


@pytest.fixture
async def line(node):
    async with Relay(int(node.url.rsplit(":", 1)[1])) as relay:
        yield relay


async def played(*players, **settings):
    """The code of a race that the first player has won."""
    race = await race_between(*players, **settings)
    await players[0].play(race, "d")
    for player in players:
        await player.play(race, "finish")
    await players[0].over(race)
    return race


async def offer(player, race):
    return (await player.ok("rematch", race=race))["race"]


async def hears(player, race, state):
    return await player.until(
        lambda m: m.get("race") == race and m.get("offer", {}).get("state") == state
    )


async def roll_calls_until(node, check):
    async def hurried():
        await skip_ahead(node, EVERY / 1000)
        return await check()

    await eventually(hurried)


async def accepted_in_vain(node, player, first, lobby):
    """The answer to an acceptance that comes before any roll call has been missed."""
    accepting = asyncio.create_task(player.ok("rematch", race=first))
    await eventually(lambda: accepting.done() or offers.unanswered(node.node.app.store, lobby))
    await roll_calls_until(node, lambda: asyncio.sleep(0, accepting.done()))
    return await accepting


async def test_an_offer_lapses_when_its_maker_leaves(ana, bo):
    first = await played(ana, bo)
    lobby = await offer(ana, first)
    assert (await hears(bo, first, "open"))["offer"]["by"]["name"] == "Ana"
    assert (await ana.ok("leave", race=lobby))["phase"] == "cancelled"
    assert (await hears(bo, first, "withdrawn"))["rematch"] is None
    again = await bo.ok("rematch", race=first)
    assert (again["phase"], column(again, "wins")) == ("lobby", {ana.id: 1, bo.id: 0})


async def test_an_offer_lapses_when_its_maker_has_gone(node, ana, bo):
    first = await played(ana, bo, mode="vegas-3")
    await offer(ana, first)
    await ana.close()

    async def lapsed():
        return (await bo.ok("watch", race=first))["offer"]["state"] == "gone"

    await roll_calls_until(node, lapsed)
    assert column(await bo.ok("rematch", race=first), "ready") == {ana.id: False, bo.id: True}


async def test_an_offer_lapses_on_a_line_that_is_open_but_dead(node, bo, connect, line):
    ana = await connect(line)
    first = await played(ana, bo)
    await offer(ana, first)
    line.stall()

    async def lapsed():
        return (await bo.ok("watch", race=first))["offer"]["state"] == "gone"

    await roll_calls_until(node, lapsed)
    assert any(connection.player_id == ana.id for connection in node.node.net.connections)


@pytest.mark.parametrize("fault", ["cut_all", "stall"])
async def test_accepting_just_after_the_maker_vanishes_starts_nothing(
    node, bo, connect, line, fault
):
    ana = await connect(line)
    first = await played(ana, bo, mode="vegas-3")
    lobby = await offer(ana, first)
    getattr(line, fault)()
    again = await accepted_in_vain(node, bo, first, lobby)
    assert (again["phase"], column(again, "ready")) == ("lobby", {ana.id: False, bo.id: True})
    assert (await bo.ok("watch", race=lobby))["offer"]["state"] == "gone"


async def test_the_last_to_decline_starts_nothing_for_one_who_has_just_gone(node, ana, bo, cy):
    first = await played(ana, bo, cy)
    for player in ana, bo:
        lobby = await offer(player, first)
    await bo.close()
    await cy.send("leave", race=lobby)

    async def declined():
        return (await ana.ok("watch", race=lobby))["offer"]["declined"]

    await roll_calls_until(node, declined)
    assert column(await ana.ok("watch", race=lobby), "ready") == {ana.id: True, bo.id: False}


async def test_an_acceptance_waits_for_a_maker_who_is_reloading(node, connect, ana, bo):
    first = await played(ana, bo)
    lobby = await offer(ana, first)
    await ana.close()
    accepting = asyncio.create_task(offer(bo, first))
    await eventually(lambda: offers.unanswered(node.node.app.store, lobby))
    await connect(node, token=ana.token)
    assert await accepting == lobby
    await bo.board(lobby)


async def test_an_offer_of_the_first_release_stays_open_and_waits_for_its_maker(
    node, connect, ana, bo
):
    first = await played(ana, bo)
    lobby = await offer(ana, first)
    await node.node.app.races.writer.change(lobby, lambda race, _: race.but(maker=None))
    await ana.close()
    waiting = await accepted_in_vain(node, bo, first, lobby)
    assert (waiting["race"], waiting["phase"]) == (lobby, "lobby")
    assert column(waiting, "ready") == {ana.id: False, bo.id: True}
    assert await offer(await connect(node, token=ana.token), first) == lobby
    await bo.board(lobby)


async def test_an_offer_outlasts_a_reload_onto_another_node(node, start_node, connect, ana, bo):
    first, other = await played(ana, bo), await start_node()
    lobby = await offer(ana, first)
    await ana.close()
    await connect(other, token=ana.token)
    app = node.node.app
    for _ in range(MAY_MISS + 1):
        await app.races.offers.on_due(lobby)

        async def answered():
            return not await app.store.call("HLEN", f"sd:race:{{{lobby}}}:missed")

        await eventually(answered)
    assert await offer(bo, first) == lobby
    await bo.board(lobby)


@pytest.mark.parametrize("other", ["create", "daily", "queue"])
async def test_an_offer_lapses_when_its_maker_starts_something_else(ana, bo, other):
    first = await played(ana, bo)
    lobby = await offer(ana, first)
    await ana.ok(other, mode="aces-up")
    again = await bo.ok("rematch", race=first)
    assert (again["phase"], column(again, "ready")[ana.id]) == ("lobby", False)
    assert (await hears(ana, lobby, "elsewhere"))["phase"] == "cancelled"


async def test_one_who_accepted_and_then_played_alone_must_accept_again(ana, bo, cy):
    first = await played(ana, bo, cy)
    lobby = await offer(ana, first)
    await offer(bo, first)
    await race_between(bo)
    waiting = await cy.ok("ready", race=lobby)
    assert (waiting["phase"], column(waiting, "ready")[bo.id]) == ("lobby", False)


async def test_a_refusal_is_shown_and_the_tally_waits(ana, bo):
    first = await played(bo, ana)
    lobby = await offer(ana, first)
    await bo.ok("leave", race=lobby)
    for race in first, lobby:
        declined = (await ana.ok("watch", race=race))["offer"]["declined"]
        assert [player["name"] for player in declined] == ["Bo"]
    back = await bo.ok("join", race=lobby)
    assert (column(back, "wins")[bo.id], back["offer"]["declined"]) == (1, [])


async def test_starting_early_leaves_out_those_who_have_not_accepted(ana, bo, cy):
    first = await played(cy, ana, bo)
    second = await offer(ana, first)
    await ana.refused("not_allowed", "start", race=second)
    await offer(bo, first)
    assert set(column(await ana.ok("start", race=second), "id")) == {ana.id, bo.id}
    await hears(cy, first, "started")
    for player in ana, bo:
        await player.play(second, "finish")
    third = await offer(ana, second)
    assert column(await cy.ok("join", race=third), "wins")[cy.id] == 1
