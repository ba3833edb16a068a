"""When to send again."""

from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from samedeal_server.values import DAY

SECOND = 1000
FIRST_WAIT, LONGEST_WAIT = 5 * SECOND, 15 * 60 * SECOND
ABOUT_THE_MESSAGE = 400, 409, 413, 422, 500
"""Answers that one message may be alone in getting. Any other failure is the address's."""


class Outcome(NamedTuple):
    words: str
    """For the operator. Never the receiver's own, or a library's: those may quote the address."""
    status: int | None = None
    retry_after: int | None = None

    @property
    def delivered(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


class Waits(NamedTuple):
    address: int
    """Before anything else is sent there."""
    message: int | None = None
    """Set if this message steps aside for so long, and lets later ones pass."""


def waits_after(outcome: Outcome, format: str, failing_for: int, age: int, luck: float) -> Waits:
    """`luck` is from 0 to 1."""
    asked = outcome.retry_after
    if outcome.delivered:
        # Slack takes one message a second.
        return Waits(0 if format == "json" else SECOND)
    if outcome.status == 429 and asked is not None:
        return Waits(max(asked, SECOND))
    if outcome.status == 410:
        return Waits(DAY)
    if outcome.status in ABOUT_THE_MESSAGE:
        return Waits(max(asked or 0, SECOND), _backoff(age, luck))
    return Waits(max(asked or 0, _backoff(failing_for, luck)))


def _backoff(so_far: int, luck: float) -> int:
    """To wait as long again as it has been failing doubles each wait, with no count to keep."""
    return round(min(max(so_far, FIRST_WAIT), LONGEST_WAIT) * (1 + luck / 5))


def retry_after(header: str, unix: int) -> int | None:
    """The milliseconds that a `Retry-After` asks for, in seconds or as a date. A day at most."""
    with suppress(ValueError, OverflowError):
        return min(max(round(float(header) * SECOND), 0), DAY)
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(header)
        until = date.replace(tzinfo=date.tzinfo or UTC).timestamp()
        return min(max(round(until * SECOND) - unix, 0), DAY)
    return None
