"""The parts of this feature, built together."""

import asyncio
from contextlib import suppress

from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import Unavailable
from samedeal_server.webhooks import store as webhooks
from samedeal_server.webhooks.commands.announcing import Announcer
from samedeal_server.webhooks.commands.sending import Sender
from samedeal_server.webhooks.rules.subscriptions import Subscription


class WebhookFeature:
    def __init__(self, runtime: Runtime) -> None:
        self._store, self._background = runtime.store, runtime.background
        wanted = [Subscription.of(*named) for named in runtime.config.webhooks.items()]
        self.announcer = Announcer(runtime.store, wanted)
        self.sender = Sender(runtime)

    async def start(self) -> None:
        await self.sender.open()
        try:
            await self._subscribe()
        except Unavailable:
            self._background.spawn(self._subscribe_later())

    async def _subscribe(self) -> None:
        """A restart may have mended an address, so each is tried as soon as its receiver allows."""
        commit, now = Commit(), await self._store.now()
        webhooks.subscribe(commit, self.announcer.subscriptions)
        for hook in self.announcer.subscriptions:
            sending, _ = await webhooks.front(self._store, hook.name)
            if sending.paused_until > now:
                webhooks.note(commit, hook.name, paused_until=sending.asked_until)
                commit.schedule(webhooks.TIMER, hook.name, now)
        await self._store.commit(commit)

    async def _subscribe_later(self) -> None:
        while True:
            await asyncio.sleep(1)
            with suppress(Unavailable):
                return await self._subscribe()
