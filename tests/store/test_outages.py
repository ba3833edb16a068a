"""Redis, its subscription or the nodes go away, and come back."""

import asyncio
import signal

import pytest

from bench.chaos.relay import Relay
from tests.support.clock import skip_ahead
from tests.support.probes import health_becomes, metrics_of
from tests.support.wire import eventually, race_between

OUTAGE = 6.5
"""Seconds: longer than the gap that counts as an outage."""


async def test_race_clocks_stand_still_while_redis_is_dead(spawn_redis, start_node, connect):
    redis = spawn_redis()
    nodes = await start_node(redis=redis.url), await start_node(redis=redis.url)
    ana, bo = [await connect(node) for node in nodes]
    race = await race_between(ana, bo, time_limit=600, idle_limit=600)
    ends_at = (await ana.wait("race", phase="running"))["ends_at"]
    await ana.play(race, "d")
    redis.kill()
    await ana.refused("unavailable", "move", race=race, seq=2, move="d")
    await bo.refused("unavailable", "create", mode="aces-up", deal="any")
    await health_becomes(nodes[0], 503, "out of reach")
    assert (await metrics_of(nodes[0]))["samedeal_store_up"] == 0
    await asyncio.sleep(OUTAGE)
    redis.start()

    for player in ana, bo:
        later = await player.until(lambda m: (m.get("ends_at") or 0) > ends_at + 5000)
        assert later["phase"] == "running"
    await ana.play(race, "d")
    await bo.scored(race, ana, seq=2)
    await skip_ahead(nodes[0], 600)
    over = await bo.over(race)
    assert over["ends_at"] - over["starts_at"] == 600_000
    assert (await metrics_of(nodes[1]))["samedeal_outages_total"] >= 1


async def test_a_limit_that_an_outage_outlasted_has_not_passed(node, ana):
    """After an hour's outage, every stored deadline lies in the past of the wall's clock."""
    await skip_ahead(node, -3600)
    race = await race_between(ana, time_limit=600)
    assert (await ana.play(race, "d"))["seq"] == 1
    assert (await ana.ok("watch", race=race))["phase"] == "running"


@pytest.mark.silent_redis
async def test_a_frozen_redis_is_refused_and_the_move_counts_once(spawn_redis, start_node, connect):
    redis = spawn_redis()
    node = await start_node(redis=redis.url)
    ana, bo = await connect(node), await connect(node)
    race = await race_between(ana, bo)
    await ana.play(race, "d")
    redis.freeze()
    await ana.refused("unavailable", "move", race=race, seq=2, move="d")
    await health_becomes(node, 503)
    redis.process.send_signal(signal.SIGCONT)
    await health_becomes(node, 200)
    board = await ana.ok("move", race=race, seq=2, move="d")
    assert (board["seq"], board["board"]["stock"]) == (2, 40)
    await bo.scored(race, ana, seq=2)


@pytest.mark.silent_redis
async def test_a_silent_subscription_is_found_and_what_it_missed_is_read(
    shared_redis, start_node, connect
):
    async with Relay(shared_redis.port) as relay:
        deaf = await start_node(redis=f"redis://127.0.0.1:{relay.port}")
        ana, bo = await connect(await start_node()), await connect(deaf)
        race, other = await race_between(ana, bo), await race_between(ana)
        relay.swallow = b"PING"
        await health_becomes(deaf, 503, "subscription")
        readings = await metrics_of(deaf)
        assert (readings["samedeal_store_up"], readings["samedeal_subscription_up"]) == (1, 0)
        await bo.refused("unavailable", "watch", race=other)
        await ana.play(race, "d", "finish")
        relay.swallow = None
        await bo.scored(race, ana, status="finished")
        await health_becomes(deaf, 200)


async def test_a_race_and_a_tournament_outlast_the_death_of_every_node(spawn_node, connect):
    node = spawn_node()
    ana, bo = await connect(node), await connect(node)
    race = await race_between(ana, bo, idle_limit=600)
    ends_at = (await ana.wait("race", phase="running"))["ends_at"]
    plan = {"format": "series", "rounds": 1, "idle_limit": 600, "deal": "any", "countdown": 0}
    cup = (await bo.ok("create_tournament", name="Cup", mode="aces-up", **plan))["tournament"]
    for player in ana, bo:
        await player.ok("join_tournament", tournament=cup)
    await bo.ok("start_tournament", tournament=cup)
    table = (await ana.wait("race", tournament=cup, phase="running"))["race"]
    await ana.play(race, "d")
    node.kill()
    await asyncio.sleep(OUTAGE)
    ana = await connect(node.start(), token=ana.token)
    resumed = await ana.ok("join", race=race)
    assert resumed["phase"] == "running"
    assert resumed["ends_at"] > ends_at + 5000
    assert (await ana.play(race, "d"))["seq"] == 2
    await ana.ok("move", race=table, seq=1, move="d")
    assert (await ana.ok("watch_tournament", tournament=cup))["phase"] == "running"


async def test_a_heartbeat_outlives_a_callback_that_fails(node, ana):
    app = node.node.app
    app.runtime.news.after_gap.insert(0, lambda: 1 / 0)
    app.runtime.scheduler.after_outage.insert(0, lambda: 1 / 0)
    app.store.clock.lost = 1
    subscriptions = app.runtime.news.gaps
    app.runtime.news.reconnect()
    await eventually(lambda: app.runtime.news.gaps > subscriptions)
    await ana.over(await race_between(ana, time_limit=1))
    await health_becomes(node, 200)
