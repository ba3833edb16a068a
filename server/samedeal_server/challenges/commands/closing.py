"""The end of a challenge: it closes, its last attempt ends, and then its deal is public."""

import asyncio
from functools import partial

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_server.challenges.rules.state import ChallengeState
from samedeal_server.challenges.store import challenges, lists
from samedeal_server.races.commands.writer import RaceWriter
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import unless_expired

LOOK_AGAIN = 60_000
"""Milliseconds. An attempt that ends in a closed challenge also makes its timer due."""


class ChallengeCloser:
    def __init__(self, runtime: Runtime, writer: RaceWriter) -> None:
        self._store, self._writer, self._life = runtime.store, writer, runtime.config.record_life

    async def close(self, player: str, code: str) -> None:
        async def decide(commit: Commit) -> None:
            state = await challenges.load(self._store, code)
            if state.by != player:
                raise Refusal(ErrorCode.NOT_ALLOWED, "only its maker can close a challenge")
            close(commit, state, await self._store.now())

        await self._store.transact(decide)

    async def on_due(self, code: str) -> int | None:
        """Each step can be taken again. None can begin an attempt once the first is stored."""
        store = self._store
        moment = await store.moment()
        state = await challenges.load(store, code)
        if state.is_open(moment):
            return state.closing(moment)
        if state.stage == "open":
            await store.transact(partial(self._close_by_clock, code, moment.now))
        if (await challenges.overview(store, code, "")).playing:
            return moment.now + LOOK_AGAIN
        async for codes in challenges.all_races(store, code):
            found = await races.load_many(store, codes)
            sealed = [race for race in found if not race.is_public(store.clock.now())]
            for start in range(0, len(sealed), 8):
                await asyncio.gather(*(self._unseal(state, r) for r in sealed[start : start + 8]))
        await store.transact(partial(self._make_public, code))
        return None

    async def _close_by_clock(self, code: str, now: int, commit: Commit) -> None:
        close(commit, await challenges.load(self._store, code), now)

    async def _unseal(self, state: ChallengeState, race: RaceState) -> None:
        # An expired race's code may since have been given to another.
        if race.is_attempt and race.deal.cards == state.deal.cards:
            with unless_expired():
                await self._writer.change(race.code, lambda race, _: race.but(secret_until=None))

    async def _make_public(self, code: str, commit: Commit) -> None:
        state = await challenges.load(self._store, code)
        if state.stage != "public":
            challenges.save(commit, state, state.but(stage="public"))
            challenges.expire(commit, code, self._life)


def close(commit: Commit, state: ChallengeState, now: int) -> None:
    if state.stage == "open":
        closed = state.but(stage="closed", closes_at=min(state.closes_at, now))
        challenges.save(commit, state, closed)
        if state.by:
            lists.note_closed(commit, state.by, state.code)
