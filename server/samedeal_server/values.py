"""What the rules of every feature share: stored values, and time."""

from datetime import date, timedelta
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict

DAY = 24 * 3600 * 1000
EPOCH = date(1970, 1, 1)


class Stored(BaseModel):
    """A value that is kept in the store as JSON. A field added later needs a default.

    It carries the fields that it does not know, since a newer node may have written them. So change
    one with `but`, and never build its successor anew.
    """

    model_config = ConfigDict(frozen=True, extra="allow")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Moment(NamedTuple):
    """A reading of the race clock."""

    now: int
    lost: int = 0
    """The length of every outage so far. Race time plus this is Unix time."""
    outages: int = 0

    @property
    def unix(self) -> int:
        return self.now + self.lost


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def day_of(unix: int) -> date:
    """In UTC."""
    return EPOCH + timedelta(days=unix // DAY)
