"""What people ask of tournaments."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.events.tournaments import Tournaments
from samedeal_protocol.requests.tournaments import CreateTournament
from samedeal_server.players.rules import digest
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.store import races, seats
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import Unavailable
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules import entries, organising
from samedeal_server.tournaments.rules.state import Entry, TournamentState
from samedeal_server.values import DAY, Moment

LISTED, OWN = 50, 20
LATE = 5000
"""Milliseconds by which a set time may have passed on its way here."""


def new_key() -> str:
    return secrets.token_urlsafe(18)


class TournamentActions:
    def __init__(self, runtime: Runtime, races: RaceFeature, writer: TournamentWriter) -> None:
        self._store, self._config = runtime.store, runtime.config
        self._races, self._writer = races, writer

    async def create(self, player: Player, ask: CreateTournament) -> tuple[TournamentState, str]:
        """The tournament, and its recovery key. Only that key's hash is kept."""
        await self._require_room(player)
        if ask.starts_at is not None:
            _check_set_time(ask.starts_at - self._store.clock.unix())
        recovery = new_key()

        async def decide(commit: Commit) -> TournamentState:
            moment = await self._store.moment()
            state = TournamentState(
                code=new_code(),
                name=ask.name,
                format=ask.format,
                mode=ask.mode,
                settings=ask.settings(ask.mode, ask.seats),
                planned=ask.rounds,
                pause=ask.pause,
                starts_at=ask.starts_at,
                organisers=(player.id,),
                recovery=digest(recovery),
                caster_key=new_key(),
                touched_at=moment.now,
            )
            return self._writer.stage(commit, None, state, moment)

        return await self._store.transact(decide), recovery

    async def join(self, player: Player, code: str) -> TournamentState:
        await self._require_room(player, code)
        entry = Entry(id=player.id, name=player.name, bot=player.bot)
        return await self._writer.change(code, lambda state: entries.join(state, entry))

    async def organise(
        self, player: str, code: str, power: Callable[[TournamentState], TournamentState]
    ) -> TournamentState:
        """Use one of the powers in `rules/organising.py`, if this player has them."""

        def rule(state: TournamentState) -> TournamentState:
            organising.require_organiser(state, player)
            return power(state)

        return await self._writer.change(code, rule)

    async def start(self, player: str, code: str) -> TournamentState:
        async def command(state: TournamentState, moment: Moment, _: Commit) -> TournamentState:
            organising.require_organiser(state, player)
            return organising.start(state, moment.unix)

        return await self._writer.run(code, command)

    async def withdraw(self, player: str, code: str) -> TournamentState:
        state = await self._writer.change(code, lambda state: entries.withdraw(state, player))
        await self._stop_seat(state, player)
        return state

    async def remove(self, organiser: str, code: str, player: str) -> TournamentState:
        state = await self.organise(organiser, code, lambda state: organising.remove(state, player))
        await self._stop_seat(state, player)
        return state

    async def recover(self, player: str, code: str, key: str) -> TournamentState:
        return await self._writer.change(code, lambda t: organising.recover(t, player, digest(key)))

    async def claim(
        self, player: Player, code: str, key: str | None, *, check: bool = False
    ) -> TournamentState:
        await self._require_room(player, code)

        async def move_entry(
            before: TournamentState, moment: Moment, commit: Commit
        ) -> TournamentState:
            state = entries.claim(before, player, None if key is None else digest(key))
            if check:
                return before
            number = state.number_of(player.id) or 0
            holder = before.entries[number].id
            if holder != player.id and (table := state.race_of(number)):
                race, activity, now, _ = await races.load(self._store, table)
                if not race.ended:
                    # A game that two players have had a hand in must not count for one of them.
                    entry = state.entries[number]
                    moved = race.with_entrant(
                        holder,
                        id=entry.id,
                        bot=entry.bot,
                        borrowed=entry.borrowed,
                        hinted=race.dealt,
                    )
                    await self._races.writer.stage(commit, race, moved, now, activity)
                    seats.announce(commit, player.id, table)
            return state

        return await self._writer.run(code, move_entry)

    async def listing(self, player: Player) -> Tournaments:
        store = self._store
        listed = await tournaments.summaries(store, await tournaments.public(store, LISTED))
        mine = await tournaments.summaries(
            store, await tournaments.newest_of(store, player.id, OWN)
        )
        return Tournaments(listed=listed, mine=mine)

    async def relabel(self, player: Player, past: bool) -> None:
        for code in await tournaments.newest_of(self._store, player.id):
            await self._writer.change(code, lambda state: entries.relabel(state, player))

    async def forget(self, player: str, name: str) -> None:
        """Put `name` on every entry that a player has held, and withdraw them from open ones."""
        for code in await tournaments.newest_of(self._store, player):
            await self._writer.change(code, lambda state: entries.forget(state, player, name))
        commit = Commit()
        tournaments.forget_player(commit, player)
        await self._store.commit(commit)

    async def _stop_seat(self, state: TournamentState, player: str) -> None:
        """Spare the others a wait for someone who has gone. Failing that, the idle limit will."""
        if race := state.race_of(state.number_of(player)):
            with suppress(Unavailable):
                await self._races.moves.leave(await self._races.cache.open(race), player)

    async def _require_room(self, player: Player, code: str | None = None) -> None:
        config = self._config
        if config.no_rate_limits:
            return
        codes = await tournaments.unfinished_of(self._store, player.id)
        if len(codes) >= config.open_tournaments and code not in codes:
            raise Refusal(
                ErrorCode.RATE_LIMITED,
                f"you have {len(codes)} unfinished tournaments; leave or cancel one first",
            )


def _check_set_time(ahead: int) -> None:
    if ahead < -LATE:
        raise Refusal(
            ErrorCode.BAD_MESSAGE, "starts_at: that time has passed (it is in Unix milliseconds)"
        )
    if ahead > 366 * DAY:
        raise Refusal(ErrorCode.BAD_MESSAGE, "starts_at: can be at most a year ahead")
