"""This node's connections that wait for a quick match."""

from dataclasses import dataclass

from samedeal_protocol.events.ladder import Queued, Unqueued
from samedeal_server.ladder.commands.quick_match import Queueing, QuickMatch
from samedeal_server.ladder.store import queue
from samedeal_server.net.connection import Connection
from samedeal_server.net.fanout import Feed
from samedeal_server.net.picture import Picture
from samedeal_server.runtime.runtime import Runtime

BOT_AFTER = 8000
"""Milliseconds of waiting before a bot is offered."""


@dataclass
class Waiter:
    queueing: Queueing
    bot_offered: bool = False


class QueueFeed(Feed[Waiter]):
    pace = 0.5

    def __init__(self, runtime: Runtime, quick_match: QuickMatch) -> None:
        super().__init__(runtime.background)
        self._store, self._quick_match = runtime.store, quick_match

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
        """Renew the leases, offer bots, and let go of those whose wait has ended."""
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
            elif not waiter.bot_offered and (queued := self._picture(waiter.queueing)).bot_offered:
                waiter.bot_offered = True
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
