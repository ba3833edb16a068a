"""Whether somebody still wants what is being worked out for them."""

from collections.abc import Callable

from samedeal_server.net.connection import Connection
from samedeal_server.races.api.feed import RaceFeed


def interest(caller: Connection, race: str) -> Callable[[], bool]:
    """One who leaves a race has left its result page too."""
    if caller.feed(RaceFeed, race):
        return lambda: caller.feed(RaceFeed, race) is not None
    return lambda: caller.open
