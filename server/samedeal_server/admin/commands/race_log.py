"""A log line and a count for each race that this node starts or ends."""

from collections import Counter
from functools import partial

import structlog

from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState

log = structlog.get_logger()


class RaceLog:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, ...]] = Counter()
        """By phase, mode and kind."""

    async def note_phases(self, change: RaceChange) -> None:
        for phase in "running", "over", "cancelled":
            if change.reached(phase):
                change.commit.afterwards.append(partial(self._note, change.race, phase))

    def _note(self, race: RaceState, phase: str) -> None:
        self.counts[phase, race.mode, race.kind] += 1
        facts = {"mode": race.mode, "kind": race.kind, "players": len(race.entrants)}
        log.debug(f"race {phase}", race=race.code, **facts)
