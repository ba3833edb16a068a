"""The worker processes."""

import asyncio
import os
import time
from functools import partial

import psutil
import pytest

from samedeal_protocol.errors import Refusal
from samedeal_server.runtime import workers as module
from samedeal_server.runtime.workers import Urgency, Workers
from tests.support.wire import eventually


@pytest.fixture
async def workers():
    workers = Workers("the solver", 1, 4, niceness=10)
    serving = asyncio.create_task(workers.run())
    yield workers
    serving.cancel()
    await asyncio.wait([serving])


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_calls_run_in_another_process_of_lower_priority(workers):
    pid = await workers.call(os.getpid)
    assert pid != os.getpid()
    assert psutil.Process(pid).nice() >= min(19, psutil.Process().nice() + 10)


async def test_a_killed_worker_is_replaced_and_the_call_still_answered(workers):
    first = await workers.call(os.getpid)
    psutil.Process(first).kill()
    assert await workers.call(os.getpid) != first


async def test_a_call_that_kills_every_worker_is_refused_and_the_next_is_not(workers):
    with pytest.raises(Refusal, match="solver has failed"):
        await workers.call(partial(os._exit, 1))
    assert await workers.call(int) == 0


async def test_a_hung_worker_is_replaced(workers, monkeypatch):
    hung = psutil.Process(await workers.call(os.getpid))
    hung.suspend()
    monkeypatch.setattr(module, "PATIENCE", 0.1)
    # The replacement has the usual time to start.
    spawn = module._spawn
    monkeypatch.setattr(module, "_spawn", lambda how: monkeypatch.undo() or spawn(how))
    assert await workers.call(os.getpid) != hung.pid
    assert is_gone(hung)


async def test_an_error_in_a_call_reaches_its_caller_and_spares_the_worker(workers):
    pid = await workers.call(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await workers.call(partial(int, "x"))
    assert await workers.call(os.getpid) == pid


async def test_a_full_queue_refuses_and_bulk_work_leaves_room_for_players(workers):
    urgencies = [Urgency.IDLE] + [Urgency.BULK] * 3 + [Urgency.PLAYER] * 3
    calls = (workers.call(time.monotonic_ns, urgency) for urgency in urgencies)
    idle, *bulk, third_bulk, first, second, third = await asyncio.gather(
        *calls, return_exceptions=True
    )
    assert [refusal.code for refusal in (third_bulk, third)] == ["rate_limited"] * 2
    assert first < second < bulk[0] < bulk[1] < idle


async def test_a_rounds_deals_are_never_refused_and_take_no_players_place(workers):
    urgencies = [Urgency.BULK] + [Urgency.ORDER] * 5 + [Urgency.PLAYER] * 3 + [Urgency.ROUND] * 5
    ran = await asyncio.gather(*(workers.call(time.monotonic_ns, u) for u in urgencies))
    assert [urgency for _, urgency in sorted(zip(ran, urgencies, strict=True))] == urgencies[::-1]


async def test_a_worker_holds_nothing_of_its_node_and_ends_when_that_is_killed(
    spawn_node, redis_url, connect
):
    node = spawn_node("--redis", redis_url)
    await (await connect(node)).ok("create", mode="aces-up", seats=1)
    (worker,) = psutil.Process(node.process.pid).children()
    assert worker.net_connections("all") == []
    assert {file.path for file in worker.open_files()} <= {str(node.folder / "node.log")}
    node.kill()
    await eventually(lambda: is_gone(worker))


async def test_a_process_that_does_not_stay_ends_with_its_work():
    workers = Workers("pairing", 1, 4, stay=False)
    serving = asyncio.create_task(workers.run())
    pid = await workers.call(os.getpid)
    await eventually(lambda: not psutil.pid_exists(pid))
    assert await workers.call(os.getpid) != pid
    serving.cancel()
    await asyncio.wait([serving])
