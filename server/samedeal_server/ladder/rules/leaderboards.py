"""Which boards there are, and the one number that orders each."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple, Self, get_args

from samedeal_protocol.events.ladder import BoardName, Period
from samedeal_protocol.games import ModeName
from samedeal_server.values import DAY, EPOCH

PERIODS: tuple[Period, ...] = get_args(Period)
LENGTH = {"day": timedelta(days=1), "week": timedelta(days=7)}
SLOWEST = 10**10 - 1
"""Milliseconds, some 115 days. A score and its time together still fit a double exactly."""
SETTLED = 10**6
"""Added to a settled rating's merit, so that it ranks above every provisional one."""


class LeaderboardId(NamedTuple):
    name: BoardName
    mode: ModeName
    period: Period = "all"
    first_day: date | None = None

    @classmethod
    def on(cls, day: date, name: BoardName, mode: ModeName, period: Period = "all") -> Self:
        """The board whose period holds this day."""
        if name == "daily" or (period == "day" and name != "rating"):
            return cls(name, mode, "day", day)
        if name == "rating" or period == "all":
            return cls(name, mode)
        return cls(name, mode, "week", day - timedelta(days=day.weekday()))

    @property
    def timed(self) -> bool:
        return self.name in ("best", "daily")

    @property
    def expires_at(self) -> int | None:
        """Unix time. The spare day covers nodes whose clocks are a moment apart at midnight."""
        if self.first_day is None or self.name == "daily":
            return None
        return ((self.first_day + LENGTH[self.period] - EPOCH).days + 1) * DAY

    def read(self, merit: int) -> tuple[int, int | None]:
        """The value that a row shows, and its time if it has one."""
        if self.name == "rating" and merit > SETTLED // 2:
            return merit - SETTLED, None
        if not self.timed:
            return merit, None
        score, spare = divmod(merit, SLOWEST + 1)
        return score, SLOWEST - spare


def periods_of(day: date, name: BoardName, mode: ModeName) -> list[LeaderboardId]:
    """Each board of this name that a result on this day goes on."""
    return list(dict.fromkeys(LeaderboardId.on(day, name, mode, period) for period in PERIODS))


def merit_of(score: int, time: int) -> int:
    """Higher for a higher score, and then for a shorter time."""
    return score * (SLOWEST + 1) + SLOWEST - min(time, SLOWEST)


def streaks(played: Collection[date], today: date) -> tuple[int, int]:
    """The present run of days and the longest. A run stands until a whole day is missed."""
    runs: dict[date, int] = {}
    for day in sorted(played):
        runs[day] = runs.get(day - LENGTH["day"], 0) + 1
    return runs.get(today) or runs.get(today - LENGTH["day"], 0), max(runs.values(), default=0)
