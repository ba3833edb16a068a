"""A race as its caster is shown it: the same race, held later by the organiser's delay.

Its times are put back by the delay, so a client's clock is in step with the boards unaided.
"""

from bisect import bisect_right
from operator import attrgetter

from samedeal_protocol.events.races import Phase
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.values import milliseconds

_TIME = attrgetter("time")


def delayed(race: RaceState, now: int) -> RaceState:
    """It says nothing of how the race ends until the delayed clock gets there."""
    assert race.starts_at is not None, "a tournament's race has no lobby"
    delay = race.caster_delay
    starts_at = race.starts_at + delay
    if race.ended_at is not None and race.ended_at + delay <= now:
        return race.but(starts_at=starts_at, ended_at=race.ended_at + delay)
    phase: Phase = "running" if race.dealt and starts_at <= now else "countdown"
    limit = race.settings.time_limit
    return race.but(
        phase=phase,
        version=race.version - (phases.COURSE.index(race.phase) - phases.COURSE.index(phase)),
        starts_at=starts_at,
        # Its own `closes_at` would tell of an organiser's stop that is yet to be seen.
        closes_at=None if limit is None else starts_at + milliseconds(limit),
        entrants=tuple(e.but(result=None, ruled=None) for e in race.entrants),
        offline=(),
        grace_until=0,
        stopped=False,
        ended_at=None,
        ending=None,
        lost=None,
    )


class DelayedTable(Table):
    """Holds only the moves that are at least as old as the delay."""

    behind = True

    def __init__(self, live: Table, now: int) -> None:
        super().__init__(delayed(live.race, now))
        self.catch_up(live, now)

    def catch_up(self, live: Table, now: int) -> list[int]:
        """Gives the seats that have changed. A longer delay takes moves back."""
        race = delayed(live.race, now)
        self.adopt(race)
        elapsed, changed = now - (race.starts_at or 0), []
        for seat in live.seats:
            lines = seat.journal
            if not race.ended:
                lines = lines[: bisect_right(lines, elapsed, key=_TIME) if race.dealt else 0]
            shown = self.seats[seat.number].journal
            if shown == lines:
                continue
            changed.append(seat.number)
            if shown != lines[: len(shown)]:
                self.clear(seat.number)
            for line in lines[len(self.seats[seat.number].journal) :]:
                self.add(line)
        self.last_move = max((s.journal[-1].time for s in self.seats if s.journal), default=0)
        return changed
