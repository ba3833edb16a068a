"""Racers on lines that are slow, stalled or cut."""

import asyncio

import pytest

from bench.chaos.relay import Relay
from samedeal_server.races.store import rosters
from tests.support.clock import skip_ahead
from tests.support.tournaments import next_race, organise
from tests.support.wire import eventually, race_between

IDLE = 600


@pytest.fixture
async def line(node):
    async with Relay(int(node.url.rsplit(":", 1)[1])) as relay:
        yield relay


def offline(message):
    return [row["id"] for row in message["players"] if row.get("offline")]


async def sees_offline(watcher, players, since=0):
    def wanted(m):
        return m["type"] == "race" and m["version"] > since and offline(m) == players

    return await watcher.until(wanted)


async def abandoned(ana, bo, line):
    """Ana has cashed in, and Bo has moved and lost the line."""
    race = await race_between(ana, bo, idle_limit=IDLE, time_limit=3600)
    await bo.play(race, "d")
    await ana.play(race, "d", "finish")
    line.cut_all()
    return race, await sees_offline(ana, [bo.id])


async def test_a_race_waits_three_idle_limits_for_a_racer_who_is_offline(node, ana, connect, line):
    race, _ = await abandoned(ana, await connect(line), line)
    await skip_ahead(node, 2.5 * IDLE)
    assert (await ana.ok("join", race=race))["phase"] == "running"
    await skip_ahead(node, 0.5 * IDLE)
    over = await ana.over(race)
    last = max((await ana.ok("record", race=race))["players"][0]["times"])
    assert over["ending"] == "idle_limit"
    assert over["ends_at"] - over["starts_at"] == last + 3 * IDLE * 1000
    assert offline(over) == []


async def test_a_racer_who_comes_back_late_has_time_to_move(start_node, node, ana, connect, line):
    bo = await connect(line)
    race, told = await abandoned(ana, bo, line)
    await skip_ahead(node, 1.5 * IDLE)
    back = await connect(await start_node(), token=bo.token)
    await back.ok("join", race=race)
    await sees_offline(ana, [], told["version"])
    await skip_ahead(node, 0.5 * IDLE)
    assert (await back.play(race, "d"))["seq"] == 2
    await skip_ahead(node, IDLE)
    assert (await ana.over(race))["ending"] == "idle_limit"


async def test_a_line_that_goes_silent_counts_as_lost(ana, connect, line):
    bo = await connect(line)
    race = await race_between(ana, bo, idle_limit=IDLE)
    await bo.play(race, "d")
    line.stall()
    await sees_offline(ana, [bo.id])


async def test_nobody_waits_for_a_no_show_or_a_closed_second_tab(node, ana, bo, cy, connect):
    race = await race_between(ana, bo, cy, idle_limit=IDLE, time_limit=3600)
    tab = await connect(node, token=ana.token)
    await tab.ok("join", race=race)
    await tab.play(race, "d")
    await tab.close()
    await bo.close()
    await eventually(lambda: len(node.node.net.connections) == 2)
    await skip_ahead(node, IDLE)
    assert (await cy.over(race))["ending"] == "idle_limit"


async def test_the_server_measures_a_slow_line_and_records_it(node, ana, connect, line):
    line.round_trip = 0.1
    far = await connect(line)
    (socket,) = [c.socket for c in node.node.net.connections if c.player_id == far.id]
    await eventually(lambda: socket.round_trip)
    race = await race_between(ana, far, seed="link7")
    await far.score(race, 2)
    for player in ana, far:
        await player.play(race, "finish")
    result = (await ana.over(race))["players"][1]
    record = await ana.ok("record", race=race)
    recorded = record["players"][1]
    assert record["format"] == 2
    assert all(100 <= delay <= 300 for delay in recorded["delays"])
    assert result["waited"] >= 100
    assert result["time"] + result["waited"] == recorded["times"][-2]


async def test_a_move_cannot_land_after_another_devices_move(node, ana, connect):
    race = await race_between(ana, deck=" ".join(r + s for s in "SHDC" for r in "23456789TJQKA"))
    await (await connect(node, token=ana.token)).ok("move", race=race, seq=1, move="d")
    await ana.refused("out_of_order", "move", race=race, seq=1, move="x1")
    await ana.refused("out_of_order", "move", race=race, seq=2, move="x2", after=["x1"])
    assert (await ana.ok("move", race=race, seq=2, move="x2", after=["d"]))["score"] == 1


async def test_a_race_that_an_organiser_stops_says_so(node, ana, bo, connect):
    new = await connect(node, protocol=2)
    code = (await organise(ana, [bo, new]))["tournament"]
    race = await next_race(new)
    await ana.ok("end_tournament", tournament=code)
    assert (await new.over(race))["ending"] == "stopped"
    assert (await bo.over(race))["ending"] == "time_limit"


async def test_racers_whose_node_is_killed_are_waited_for(
    node, ana, connect, spawn_node, redis_url
):
    doomed = await asyncio.to_thread(spawn_node, redis=redis_url)
    bo, cy, idle = [await connect(doomed) for _ in range(3)]
    race = await race_between(ana, bo, cy, idle, idle_limit=IDLE, time_limit=3600)
    for player in bo, cy:
        await player.play(race, "d")
    await (await connect(node, token=cy.token)).ok("join", race=race)
    app = node.node.app

    async def listed():
        keys = await app.store.call("KEYS", rosters.roster_key("*"))
        return sorted([await app.store.call("SCARD", key) for key in keys]) == [2, 3]

    async def noticed():
        await app.races.rosters.look_for_dead()
        return len(await rosters.renewals(app.store)) == 1

    await eventually(listed)
    doomed.kill()
    await eventually(noticed)
    assert offline(await ana.ok("join", race=race)) == [bo.id]
    await skip_ahead(node, 2.5 * IDLE)
    assert (await ana.ok("join", race=race))["phase"] == "running"


async def test_a_node_that_was_taken_for_dead_lists_its_racers_again(node, ana, bo):
    await race_between(ana, bo, idle_limit=IDLE)
    store = node.node.app.store
    await eventually(lambda: rosters.only_on(store, store.node, []))
    await rosters.drop(store, [store.node])
    assert len(await eventually(lambda: rosters.only_on(store, store.node, []))) == 2
