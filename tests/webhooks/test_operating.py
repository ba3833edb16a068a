"""`samedeal admin` and the example receiver."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest
import structlog
from typer.testing import CliRunner

from samedeal_cli.main import app
from tests.support.receivers import TOKEN
from tests.support.tournaments import finish_with, next_race, organise
from tests.support.wire import race_between

EXAMPLE = Path(__file__).parents[2] / "examples" / "receiver.py"


@pytest.fixture(autouse=True)
def logs_stay_out_of_the_output():
    """The node and the command share this process."""
    before = structlog.get_config()
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    yield
    structlog.configure(**before)


async def admin(*args):
    return await asyncio.to_thread(CliRunner().invoke, app, ["admin", *args])


async def test_the_example_receiver_with_the_right_secret_and_a_wrong_one(
    start_node, redis_url, connect, monkeypatch
):
    monkeypatch.setenv("no_proxy", "*")
    right, wrong = [(await admin("webhooks", "secret")).stdout.strip() for _ in range(2)]
    example = await asyncio.create_subprocess_exec(
        sys.executable, EXAMPLE, "0", env={**os.environ, "SECRET": right}, stdout=-1
    )

    async def said():
        return (await asyncio.wait_for(example.stdout.readline(), 60)).decode().strip()

    try:
        url = f"{(await said()).split()[-1]}/{TOKEN}"
        hooks = {"mine": {"url": url, "secret": right}, "stale": {"url": url, "secret": wrong}}
        node = await start_node(webhooks=hooks)
        tested = await admin("webhooks", "test", "--redis", redis_url)
        assert (
            tested.stdout == "mine: delivered (204 No Content)\nstale: failed (401 Unauthorized)\n"
        )
        assert tested.exit_code == 1
        assert (await admin("webhooks", "test", "MINE", "--redis", redis_url)).exit_code == 0

        ana, bo = await connect(node, name="Ana"), await connect(node, name="Bo")
        code = await race_between(ana, bo, listed=True)
        await ana.play(code, "finish")
        await finish_with(bo, code, 1)
        heard = [await said() for _ in range(4)]
        assert heard == ["test", "test", "race.started", f"Bo came first in {code}"]
    finally:
        example.kill()
        await example.wait()

    shown = (await admin("webhooks", "status", "--redis", redis_url)).stdout
    assert "stale (json): failing for" in shown
    assert "0 delivered, 2 waiting, 0 given up" in shown
    assert "UTC  test: 401 Unauthorized" in shown
    as_json = (await admin("webhooks", "status", "--json", "--redis", redis_url)).stdout
    assert json.loads(as_json)[1]["failures"][0]["cause"] == "401 Unauthorized"
    assert TOKEN not in shown + as_json
    assert "mine, stale" in (await admin("webhooks", "test", "x", "--redis", redis_url)).stderr


async def test_what_admin_causes_is_sent_though_its_shell_has_no_webhook(
    receive, start_node, redis_url, connect
):
    receiver = await receive()
    node = await start_node(webhooks={"a": receiver.hook(events="tournament.ended")})
    ana, bo = await connect(node, name="Ana"), await connect(node, name="Bo")
    await organise(ana, [ana, bo], rounds=1, listed=True)
    race = await next_race(ana)
    # With the node's timers stopped, the rename is what takes the last result.
    scheduler = node.node.app.runtime.scheduler
    scheduler.handlers = {"webhook": scheduler.handlers["webhook"]}
    for player in ana, bo:
        await finish_with(player, race, 1)
    await node.node.app.races.writer.catch_up(race)
    assert not receiver.posts

    assert (await admin("rename", bo.id, "Cy", "--redis", redis_url)).exit_code == 0
    (post,) = await receiver.wait(1)
    assert post.event["type"] == "tournament.ended"
