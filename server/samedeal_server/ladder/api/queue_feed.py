"""This node's connections that wait for a quick match."""

from dataclasses import dataclass

from samedeal_protocol.events.ladder import Queued, RunOffer, Unqueued
from samedeal_server.ladder.commands.quick_match import Queueing
from samedeal_server.ladder.feature import LadderFeature
from samedeal_server.ladder.store import queue
from samedeal_server.net.connection import Connection
from samedeal_server.net.fanout import Feed
from samedeal_server.net.picture import Picture
from samedeal_server.runtime.runtime import Runtime

RUN_AFTER, BOT_AFTER = 4000, 8000
"""Milliseconds of waiting before a recorded run is offered, and a bot."""


@dataclass
class Waiter:
    queueing: Queueing
    bot_offered: bool = False
    run: RunOffer | None = None


class QueueFeed(Feed[Waiter]):
    pace = 0.5

    def __init__(self, runtime: Runtime, ladder: LadderFeature) -> None:
        super().__init__(runtime.background)
        self._store, self._quick_match = runtime.store, ladder.quick_match
        self._runs = ladder.recorded_runs

    def admit(self, connection: Connection, queueing: Queueing) -> Queued:
        self.dismiss(connection)
        if not queueing.still_playing:
            self.add(connection, Waiter(queueing))
            self.wake()
        return self._picture(queueing)

    def dismiss(self, connection: Connection) -> None:
        """Forget a connection whose ticket has already been dealt with."""
        self.viewers.pop(connection, None)
        connection.unfollow(QueueFeed)

    def drop(self, connection: Connection) -> None:
        if waiter := self.viewers.pop(connection, None):
            # If the store is out of reach just now, the ticket lapses with its lease.
            self._background.spawn(self._quick_match.withdraw(waiter.queueing.ticket))

    async def _send_pass(self) -> None:
        """Renew the leases, make the offers, and let go of those whose wait has ended."""
        self.wake()
        store, waiting = self._store, list(self.viewers.items())
        ids = [connection.player_id for connection, _ in waiting]
        await queue.renew(store, ids, store.clock.now())
        for (connection, waiter), wait in zip(waiting, await queue.waits(store, ids), strict=True):
            if self.viewers.get(connection) is not waiter or connection.answering:
                continue
            if wait.ticket != waiter.queueing.ticket:
                self.dismiss(connection)
                if wait.match in (None, waiter.queueing.last_match):
                    connection.show("queue", Picture(Unqueued()))
            else:
                await self._offer(connection, waiter)

    async def _offer(self, connection: Connection, waiter: Waiter) -> None:
        ticket, run = waiter.queueing.ticket, waiter.run
        waited = self._store.clock.now() - ticket.since
        if run is None and waited >= RUN_AFTER and connection.protocol > 1 and not ticket.bot:
            run = await self._runs.offer(ticket)
        queued = self._picture(waiter.queueing).model_copy(update={"run": run})
        changed = (queued.bot_offered, run) != (waiter.bot_offered, waiter.run)
        if changed and self.viewers.get(connection) is waiter and not connection.answering:
            waiter.bot_offered, waiter.run = queued.bot_offered, run
            connection.show("queue", Picture(queued))

    def _picture(self, queueing: Queueing) -> Queued:
        clock, ticket = self._store.clock, queueing.ticket
        return Queued(
            mode=ticket.mode,
            since=clock.unix(ticket.since),
            rating=ticket.rating,
            provisional=queueing.rating.provisional,
            bot_offered=clock.now() - ticket.since >= BOT_AFTER,
            race=queueing.last_match if queueing.still_playing else None,
        )
