"""The time away from an untimed solo game, which the server tells only now and then."""

from samedeal_protocol.allowances import LONGEST_PAUSE


class Pauses:
    def __init__(self) -> None:
        self._away = 0
        self._moved_at: int | None = None

    def told(self, away: int, *, moved_since: bool) -> None:
        """The server's sum, up to the last move."""
        self._away = away
        if moved_since:
            self._moved_at = None

    def moved(self, at: int) -> None:
        self._away, self._moved_at = self.away(at), at

    def away(self, now: int) -> int:
        return self._away + max(0, now - (self._moved_at or now) - LONGEST_PAUSE)
