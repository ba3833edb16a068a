"""A full Redis and a full disk refuse writes, keep what they have, and recover."""

import shutil
import sys

import psutil
import pytest

from samedeal_server.runtime.logs import _Printer
from samedeal_server.store import embedded
from tests.support.probes import health_becomes, metrics_of
from tests.support.wire import eventually, race_between


async def survives(node, connect, fill, empty):
    ana = await connect(node)
    done, race = await race_between(ana), await race_between(ana)
    await ana.play(done, "d", "finish")
    await ana.over(done)
    await ana.play(race, "d")
    fill()
    await health_becomes(node, 503, "no room")
    assert (await metrics_of(node))["samedeal_store_full"] == 1
    assert "no room" in await ana.refused("unavailable", "move", race=race, seq=2, move="d")
    assert "no room" in await ana.refused("unavailable", "create", mode="aces-up", deal="any")
    again = await connect(node, token=ana.token)
    assert (await again.ok("record", race=done))["players"][0]["moves"] == ["d", "finish"]
    empty()
    await health_becomes(node, 200)
    assert (await ana.play(race, "d"))["board"]["stock"] == 40


async def test_a_full_redis(spawn_redis, start_node, connect):
    redis = spawn_redis("--maxmemory", "8mb")
    await survives(
        await start_node(redis=redis.url),
        connect,
        fill=lambda: redis.say("SETRANGE ballast 9000000 x"),
        empty=lambda: redis.say("DEL ballast"),
    )


async def test_a_disk_that_runs_low(tmp_path, start_node, connect, monkeypatch):
    whole_disk = shutil.disk_usage(tmp_path).total
    await survives(
        await start_node(redis=None, data_dir=tmp_path),
        connect,
        fill=lambda: monkeypatch.setattr(embedded, "RESERVE", whole_disk + 1),
        empty=monkeypatch.undo,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's files")
async def test_a_write_that_fails_halfway_is_never_acknowledged(tmp_path, start_node, connect):
    node = await start_node(redis=None, data_dir=tmp_path)
    ana = await connect(node)
    race = await race_between(ana)
    await ana.play(race, "d")
    store = psutil.Process(int((tmp_path / "store.pid").read_text()))
    (file,) = tmp_path.glob("appendonlydir/*.incr.aof")
    store.rlimit(psutil.RLIMIT_FSIZE, (file.stat().st_size + 10,) * 2)
    await ana.refused("unavailable", "move", race=race, seq=2, move="finish")
    await eventually(lambda: not store.is_running())

    async def moved():
        return (await ana.ask("move", race=race, seq=2, move="d")).get("board")

    assert (await eventually(moved))["stock"] == 40


def test_a_log_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    (log := tmp_path / "log").touch()
    with log.open() as unwritable:
        monkeypatch.setattr(sys, "stderr", unwritable)
        _Printer().error("the disk is full")
    assert log.read_text() == ""
