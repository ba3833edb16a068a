"""The scheduler ends, repeats and postpones timers, so that no handler has to."""

import asyncio

import pytest

from samedeal_protocol.errors import Refusal
from samedeal_server.runtime.scheduler import AT_ONCE, LONGEST_BACKOFF
from samedeal_server.store.commit import DUE, Claim, Commit
from samedeal_server.store.timers import CLAIM
from tests.support.clock import skip_ahead
from tests.support.probes import metrics_of
from tests.support.wire import eventually

DAY = 86_400_000


@pytest.fixture
def timer(node):
    app = node.node.app

    class Timer:
        scheduler = app.runtime.scheduler

        async def set(self, handler=None):
            if handler:
                self.scheduler.handlers = {**self.scheduler.handlers, "job": handler}
            commit = Commit()
            commit.schedule("job", "a:b", 0)
            await app.store.commit(commit)

        async def at(self):
            score = await app.store.call("ZSCORE", DUE, "job:a:b")
            return score and int(float(score))

        async def becomes(self, wanted):
            async def holds():
                return await self.at() == wanted

            await eventually(holds)

    return Timer()


async def test_a_handler_says_when_it_is_next_due_or_that_it_is_done(node, timer):
    tomorrow, subjects = node.node.app.store.clock.now() + DAY, []

    async def handler(subject):
        subjects.append(subject)
        return tomorrow if len(subjects) == 1 else None

    await timer.set(handler)
    await timer.becomes(tomorrow)
    await skip_ahead(node, DAY / 1000)
    await timer.becomes(None)
    assert subjects == ["a:b", "a:b"]


async def test_a_timer_whose_subject_has_gone_ends(timer):
    async def handler(subject):
        raise Refusal("not_found", "it has expired")

    await timer.set(handler)
    await timer.becomes(None)


async def test_a_handler_that_keeps_failing_waits_longer_each_time_until_it_works(node, timer):
    broken, waits = True, []

    async def handler(subject):
        assert not broken

    await timer.set(handler)
    last = None
    while waits[-2:] != [LONGEST_BACKOFF] * 2:
        await eventually(lambda last=last: timer.scheduler.failing.get("job:a:b") != last)
        last = timer.scheduler.failing["job:a:b"]
        waits.append(last.wait)
        if last.wait > 60_000:
            await timer.becomes(last.until)
        await skip_ahead(node, last.wait / 1000)
    assert waits == sorted(waits)
    assert set(waits) <= {min(CLAIM * 2**n, LONGEST_BACKOFF) for n in range(10)}
    assert (await metrics_of(node))["samedeal_failing_timers"] == 1
    broken = False
    await timer.set()
    await timer.becomes(None)
    assert timer.scheduler.failing == {}


async def test_work_that_outlasts_its_claim_keeps_it_and_is_done_once(node, timer):
    runs, finish = [], asyncio.Event()

    async def handler(subject):
        runs.append(subject)
        await finish.wait()

    await timer.set(handler)
    await eventually(lambda: runs)
    first = await timer.at()

    async def renewed_past_its_first_end():
        return await timer.at() > first + CLAIM

    await eventually(renewed_past_its_first_end)
    finish.set()
    await timer.becomes(None)
    assert runs == ["a:b"]


async def test_a_timer_that_is_set_again_during_its_work_is_run_again_afterwards(timer):
    running, most, runs, finish = 0, 0, 0, asyncio.Event()

    async def handler(subject):
        nonlocal running, most, runs
        running, runs = running + 1, runs + 1
        most = max(most, running)
        await finish.wait()
        running -= 1

    await timer.set(handler)
    await eventually(lambda: runs)
    await timer.set()
    await eventually(timer.at)
    finish.set()
    await timer.becomes(None)
    assert (runs, most) == (2, 1)


async def test_work_that_requests_began_leaves_room_for_timers(node, timer):
    finish = asyncio.Event()

    async def handler(subject):
        if subject != "a:b":
            await finish.wait()

    timer.scheduler.handlers = {**timer.scheduler.handlers, "job": handler}
    for number in range(AT_ONCE):
        timer.scheduler.take_up(Claim(f"job:{number}", node.node.app.store.clock.now() + DAY))
    await timer.set()
    await timer.becomes(None)
    finish.set()
