"""This node's idea of the race clock, set by each heartbeat."""

import time

from samedeal_server.values import Moment


class Clock:
    """Good for showing times and choosing when to wake. Decisions take the store's own time."""

    def __init__(self) -> None:
        self.lost = 0
        self.outages = 0
        self._offset = time.time() * 1000 - time.monotonic() * 1000

    def set(self, moment: Moment) -> None:
        self.lost, self.outages = moment.lost, moment.outages
        self._offset = moment.now - time.monotonic() * 1000

    def now(self) -> int:
        """Race time."""
        return int(time.monotonic() * 1000 + self._offset)

    def unix(self, race_time: int | None = None) -> int:
        return (self.now() if race_time is None else race_time) + self.lost

    def moment(self) -> Moment:
        return Moment(self.now(), self.lost, self.outages)
