"""This node's connections that wait for a quick match."""

from samedeal_protocol.events.ladder import Queued, Unqueued
from samedeal_server.app import Core
from samedeal_server.ladder.commands.quick_match import Entered, QuickMatch
from samedeal_server.ladder.store import queue
from samedeal_server.net.connection import Connection
from samedeal_server.net.picture import Picture

KEY = "queue"
BOT_AFTER = 8000
"""Milliseconds of waiting before a bot is offered."""


class WaitingRoom:
    def __init__(self, core: Core, quick: QuickMatch) -> None:
        self._core, self._quick = core, quick
        self._waiting: dict[Connection, Entered] = {}
        self._offered: set[Connection] = set()

    def admit(self, connection: Connection, entered: Entered) -> Queued:
        self.dismiss(connection)
        if not entered.still_playing:
            self._waiting[connection] = entered
            connection.follow(KEY, self)
        return self._picture(entered)

    def dismiss(self, connection: Connection) -> None:
        """Forget a connection whose ticket has already been dealt with."""
        self._waiting.pop(connection, None)
        connection.unfollow(KEY)

    def drop(self, connection: Connection) -> None:
        self._offered.discard(connection)
        if entered := self._waiting.pop(connection, None):
            # If the store is out of reach just now, the ticket lapses with its lease.
            self._core.background.spawn(self._quick.withdraw(entered.ticket))

    async def attend(self) -> None:
        """Renew the leases, offer bots, and let go of those whose wait has ended."""
        store, waiting = self._core.store, list(self._waiting.items())
        ids = [entered.ticket.player for _, entered in waiting]
        await queue.renew(store, ids, store.clock.now())
        for (connection, entered), wait in zip(waiting, await queue.waits(store, ids), strict=True):
            if self._waiting.get(connection) is not entered or connection.answering:
                continue
            if wait.ticket != entered.ticket:
                self.dismiss(connection)
                if wait.match in (None, entered.last_match):
                    connection.show(KEY, Picture(Unqueued()))
            elif connection not in self._offered and (queued := self._picture(entered)).bot_offered:
                self._offered.add(connection)
                connection.show(KEY, Picture(queued))

    def _picture(self, entered: Entered) -> Queued:
        clock, ticket = self._core.store.clock, entered.ticket
        return Queued(
            mode=ticket.mode,
            since=clock.unix(ticket.since),
            rating=ticket.rating,
            provisional=entered.rating.provisional,
            bot_offered=clock.now() - ticket.since >= BOT_AFTER,
            race=entered.last_match if entered.still_playing else None,
        )
