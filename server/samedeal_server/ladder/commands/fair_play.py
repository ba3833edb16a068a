"""What keeps one person with many guests, or a program, from the top of the boards."""

import asyncio
from collections.abc import Set
from datetime import date
from typing import Any

from samedeal_server.ladder.rules import counting
from samedeal_server.ladder.rules.reactions import too_fast
from samedeal_server.ladder.store import rivals
from samedeal_server.players import store as players
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.values import DAY

AGAINST_ONE, AGAINST_NEW = 3, 5
"""Results that count in a day: against any one rival, and against guests under a day old."""


class FairPlay:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def judged(
        self, commit: Commit, race: RaceState, played: Table, people: Set[str], day: date
    ) -> RaceState:
        """A race that has just ended, with what each result may not count for.

        A held game uses up its share of the day's caps, so that releasing it decides nothing anew.
        """
        counted, movers = (
            counting.counted(race, people),
            list(counting.movers(race).keys() & people),
        )
        if not counted:
            return race
        marks: dict[str, dict[str, Any]] = {id: {} for id in movers}
        new = await self._new_guests(list(people)) if len(race.entrants) > 1 else set()
        for id in counted:
            others = [entrant.id for entrant in race.entrants if entrant.id != id]
            alone = race.kind == "casual" and not others
            stranger = race.kind == "quick" and others[0] in people and others[0] not in new
            marks[id]["off_best"] = not (alone or stranger)
        if winner := counting.winner(race, people):
            beaten = [id for id in movers if id != winner]
            marks[winner]["win_capped"] = await self._capped(
                commit, winner, day, "wins", beaten, new
            )
        for id in movers if counting.is_rated(race, people) else ():
            rival = [other for other in movers if other != id]
            marks[id]["rating_capped"] = await self._capped(commit, id, day, "rating", rival, new)
        for id in counted:
            marks[id]["held"] = too_fast(played.require_seat(id))
            await asyncio.sleep(0)
        entrants = (
            e.but(result=e.result.but(**marks[e.id])) if e.result and e.id in marks else e
            for e in race.entrants
        )
        return race.but(entrants=tuple(entrants))

    async def _new_guests(self, ids: list[str]) -> set[str]:
        now, came = self._store.clock.unix(), await players.since(self._store, ids)
        return {id for id, since in zip(ids, came, strict=True) if now - since < DAY}

    async def _capped(
        self, commit: Commit, player: str, day: date, board: str, others: list[str], new: Set[str]
    ) -> bool:
        """Of several rivals, the result is counted against the one who costs the player least."""
        used = await rivals.counts(self._store, commit, player, day, board, others)
        allowed = [
            id
            for id in others
            if used[id] < AGAINST_ONE and (id not in new or used[rivals.NEW] < AGAINST_NEW)
        ]
        if allowed:
            rival = min(allowed, key=lambda id: (id in new, used[id]))
            rivals.count(commit, player, day, board, rival, new=rival in new)
        return not allowed
