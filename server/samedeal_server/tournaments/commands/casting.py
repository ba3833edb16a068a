"""The caster's key and delay, which each race keeps a copy of, and what a broadcast shows."""

from collections.abc import Callable
from hmac import compare_digest

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.requests.tournaments import LONGEST_DELAY
from samedeal_server.documents import Document
from samedeal_server.players.rules import digest
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.store import races
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.tournaments.commands.actions import new_key
from samedeal_server.tournaments.commands.cache import TournamentCache
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules import delay, organising, sharing
from samedeal_server.tournaments.rules.broadcast import broadcast_of
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import Moment, milliseconds


class Casting:
    def __init__(
        self, runtime: Runtime, races: RaceFeature, writer: TournamentWriter, cache: TournamentCache
    ) -> None:
        self._store, self._built = runtime.store, runtime.built
        self._races, self._writer, self._cache = races.writer, writer, cache

    async def replace_key(self, organiser: str, code: str) -> TournamentState:
        """Whoever is watching with the old one loses sight of the boards at once."""
        key = new_key()
        return await self._change(organiser, code, lambda state: state.but(caster_key=key))

    async def set_delay(self, organiser: str, code: str, seconds: float) -> TournamentState:
        return await self._change(organiser, code, lambda state: delay.with_delay(state, seconds))

    async def broadcast(self, code: str, key: str | None) -> Document:
        moment = await self._store.moment()
        state = (await self._cache.current(code)).state
        if key is not None and not compare_digest(digest(key), digest(state.caster_key)):
            raise Refusal(ErrorCode.NOT_ALLOWED, "that is not this tournament's caster key")
        behind = 0 if key is None else milliseconds(state.caster_delay)
        then = moment._replace(now=moment.now - behind)

        async def build() -> Document:
            shown = delay.as_of(state, then) if behind else state
            return Document(broadcast_of(shown, moment, behind).encode())

        steps = behind and delay.steps_by(state, then)
        subject = ("broadcast", code, state.version, moment.lost, behind, steps)
        return await self._built.get(subject, build)

    async def _change(
        self, organiser: str, code: str, rule: Callable[[TournamentState], TournamentState]
    ) -> TournamentState:
        """The tournament and its races change in one commit."""

        async def command(
            before: TournamentState, moment: Moment, commit: Commit
        ) -> TournamentState:
            organising.require_organiser(before, organiser)
            state = rule(before)
            key, behind = digest(state.caster_key), milliseconds(state.caster_delay)
            delayed = before.caster_delay or state.caster_delay
            since = moment.now - milliseconds(LONGEST_DELAY) if delayed else moment.now
            for table in await self._races_since(state, since):
                race, activity, now, _ = await races.load(self._store, table)
                changed = race.but(caster=key, caster_delay=behind)
                if race.caster and changed != race:
                    await self._races.stage(commit, race, changed, now, activity)
            return state

        return await self._writer.run(code, command)

    async def _races_since(self, state: TournamentState, since: int) -> set[str]:
        """Those in play or sealed, and those whose end a delayed caster may have yet to see."""
        found = sharing.sealed_races(state)
        for round in reversed(state.rounds):
            codes = [code for m in round.matches for code in (*m.drawn, m.race) if code]
            loaded = await races.load_many(self._store, codes)
            recent = {race.code for race in loaded if (race.ended_at or since) >= since}
            if loaded and not recent:
                break
            found |= recent
        return found
