"""What an operator asks: how each webhook stands, and whether a test arrives."""

import asyncio
import time
from typing import NamedTuple

from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.webhooks import store as webhooks
from samedeal_server.webhooks.commands.sending import PATIENCE, TAKEN_FOR
from samedeal_server.webhooks.rules.retries import Outcome
from samedeal_server.webhooks.rules.subscriptions import Subscription
from samedeal_server.webhooks.store import FailedTry


class WebhookStatus(NamedTuple):
    subscription: Subscription
    delivered: int
    waiting: int
    given_up: int
    failing_seconds: float | None
    next_try_seconds: float | None
    failures: list[FailedTry]


async def status_of(store: Store, hook: Subscription) -> WebhookStatus:
    sending, first = await webhooks.front(store, hook.name)
    waiting, now = await webhooks.count_waiting(store, hook.name), await store.now()
    return WebhookStatus(
        hook,
        sending.delivered,
        waiting,
        max(sending.queued - sending.delivered - waiting, 0),
        (now - sending.failing_since) / 1000 if sending.failing_since else None,
        max(first.due - now, sending.paused_until - now, 0) / 1000 if first else None,
        await webhooks.failures(store, hook.name),
    )


async def send_test(store: Store, hook: Subscription) -> Outcome:
    """A node sends it, once and before all else, so it tries the nodes' settings and network."""
    commit = Commit()
    message = webhooks.announcement(commit, "test", {}, await store.moment())
    waiting = webhooks.enqueue_test(commit, hook, message)
    await store.commit(commit)
    deadline = time.monotonic() + TAKEN_FOR / 1000 + PATIENCE + 5
    while time.monotonic() < deadline:
        if answer := await webhooks.test_answer(store, hook.name, message.id):
            return Outcome(*answer)
        await asyncio.sleep(0.1)
    webhooks.remove(commit := Commit(), hook.name, waiting)
    await store.commit(commit)
    return Outcome("no running node has this webhook")
