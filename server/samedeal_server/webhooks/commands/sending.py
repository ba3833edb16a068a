"""Emptying the queues. Each webhook has its own timer, so none waits for another."""

import random
from typing import TYPE_CHECKING

import structlog

from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.webhook_settings import WebhookSettings
from samedeal_server.webhooks import store as webhooks
from samedeal_server.webhooks.rules.bodies import Announcement, body_of
from samedeal_server.webhooks.rules.retries import waits_after
from samedeal_server.webhooks.rules.subscriptions import Subscription
from samedeal_server.webhooks.store import FailedTry, Sending, Waiting

if TYPE_CHECKING:
    from samedeal_server.webhooks.commands.posting import HttpPoster

PATIENCE = 15
"""Seconds that a receiver has."""
TAKEN_FOR = 20_000
"""Milliseconds until a message whose node died while sending it is sent again."""
ELSEWHERE = 3000
"""Milliseconds for which a queue is left to the nodes that have its address."""

log = structlog.get_logger()


class Sender:
    def __init__(self, runtime: Runtime) -> None:
        self._store, self._scheduler = runtime.store, runtime.scheduler
        self._hooks = runtime.config.webhooks
        self._poster: HttpPoster | None = None
        self.site = runtime.config.public_url
        """The address in links."""

    async def open(self) -> None:
        """Before the node serves, since loading certificates holds up the loop."""
        if self._hooks:
            from samedeal_server.webhooks.commands.posting import HttpPoster

            self._poster = HttpPoster()
            await self._poster.warm()

    async def close(self) -> None:
        if self._poster:
            await self._poster.close()

    async def on_due(self, name: str) -> int | None:
        while True:
            sending, waiting = await webhooks.front(self._store, name)
            if waiting is None:
                return None
            now, hook = await self._store.now(), self._hooks.get(name)
            if not (hook and self._scheduler.claiming):
                return now + ELSEWHERE
            # A test is how the operator ends a pause.
            paused_until = sending.paused_until if waiting.due else 0
            if (due := max(waiting.due, paused_until, sending.taken_until)) > now:
                return due
            commit, message = Commit(), waiting.message
            if now - message.at > Subscription.of(name, hook).life:
                webhooks.remove(commit, name, waiting)
                self._note_failure(commit, name, message, "too old; given up")
                await self._store.commit(commit)
                continue
            webhooks.take(commit, name, sending, now + TAKEN_FOR)
            if await self._store.commit(commit):
                await self._send(name, hook, sending, waiting)

    async def _send(
        self, name: str, hook: WebhookSettings, sending: Sending, waiting: Waiting
    ) -> None:
        assert self._poster, "timers run only once it is open"
        message = waiting.message
        body = body_of(message, hook.body_format, self.site)
        outcome = await self._poster.post(hook, message.id, body, PATIENCE)
        commit, now = Commit(), await self._store.now()
        since = 0 if outcome.delivered else sending.failing_since or now
        waits = waits_after(
            outcome, hook.body_format, now - since, now - message.at, random.random()
        )
        webhooks.note(
            commit,
            name,
            taken_until=now,
            failing_since=since,
            paused_until=now + waits.address,
            asked_until=now + (outcome.retry_after or 0),
        )
        if message.event == "test":
            webhooks.remove(commit, name, waiting)
            webhooks.answer_test(commit, name, message.id, outcome.words, outcome.status)
        elif outcome.delivered:
            webhooks.remove(commit, name, waiting)
            webhooks.count(commit, name, "delivered")
        elif waits.message is not None:
            webhooks.postpone(commit, name, waiting, now + waits.message)
        if not outcome.delivered:
            self._note_failure(commit, name, message, outcome.words)
        await self._store.commit(commit)

    def _note_failure(self, commit: Commit, name: str, message: Announcement, cause: str) -> None:
        failure = FailedTry(self._store.clock.unix(), message.id, message.event, cause)
        webhooks.add_failure(commit, name, failure)
        log.warning("a webhook failed", webhook=name, id=message.id, cause=cause)
