import json

import pytest

from tests.support.probes import get, metrics_of
from tests.support.wire import eventually, race_between


async def test_each_node_counts_its_own_work(node, start_node, ana, bo):
    idle = await start_node()
    race = await race_between(ana, bo)
    await ana.play(race, "d", "finish")
    await bo.refused("illegal_move", "move", race=race, seq=1, move="undo")
    await bo.play(race, "finish")
    await bo.over(race)
    readings = await metrics_of(node)
    assert readings["samedeal_connections"] == readings["samedeal_players"] == 2
    assert readings["samedeal_requests_total move"] == 4
    assert readings["samedeal_refusals_total illegal_move"] == 1
    assert readings["samedeal_races_total casual aces-up running"] == 1
    elsewhere = await metrics_of(idle)
    assert elsewhere["samedeal_connections"] == 0
    over = "samedeal_races_total casual aces-up over"
    assert readings.get(over, 0) + elsewhere.get(over, 0) == 1


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP"])
async def test_metrics_are_not_served_through_a_proxy(node, header):
    assert (await get(node, "/metrics", **{header: "127.0.0.1"}))[0] == 404


async def test_logs_are_json_and_neither_they_nor_metrics_hold_a_secret(
    spawn_redis, spawn_node, connect
):
    redis = spawn_redis("--requirepass", "s3cret")
    node = spawn_node(redis=f"redis://:s3cret@127.0.0.1:{redis.port}")
    ana = await connect(node, name="Anastasia")
    race = await race_between(ana)
    await ana.play(race, "finish")
    seed = (await ana.over(race))["seed"]
    redis.kill()
    await eventually(lambda: "the store is unavailable" in node.output)
    redis.start()
    await eventually(lambda: "the store is back" in node.output)
    assert "ConnectionError: " in node.output

    lines = [json.loads(line) for line in node.output.splitlines() if line.startswith("{")]
    assert [line["event"] for line in lines if line.get("race") == race] == [
        "race running",
        "race over",
    ]
    published = node.output + (await get(node, "/metrics"))[1]
    for secret in ana.token.partition(".")[2], seed, "s3cret", "Anastasia":
        assert secret not in published
