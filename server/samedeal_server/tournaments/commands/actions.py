"""What people ask of tournaments."""

import secrets
from collections.abc import Callable
from contextlib import suppress

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.events.tournaments import Applicants, Seasons, Tournaments, TournamentSummary
from samedeal_protocol.requests.tournaments import CreateTournament, DecideEntry, RerunTournament
from samedeal_server.players import store as players
from samedeal_server.players.rules import digest
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.store import races, seats
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import Unavailable, unless_expired
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules import (
    approval,
    arena,
    entries,
    founding,
    organising,
    takedowns,
)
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
        self._config.word_list.check(ask.name)
        await self._require_room(player)
        if ask.starts_at is not None:
            _check_set_time(ask.starts_at - self._store.clock.unix())
        recovery = new_key()

        async def decide(commit: Commit) -> TournamentState:
            moment = await self._store.moment()
            keys = digest(recovery), new_key()
            state = founding.founded(ask, new_code(), (player.id,), *keys, moment.now)
            return self._writer.stage(commit, None, state, moment)

        return await self._store.transact(decide), recovery

    async def run_again(
        self, player: Player, ask: RerunTournament
    ) -> tuple[TournamentState, str | None]:
        """With its recovery key, unless the organiser has run it again already."""
        first = (await tournaments.load(self._store, ask.tournament)).state
        if first.taken_down:
            raise Refusal(ErrorCode.NOT_ALLOWED, "a moderator has removed this tournament")
        if not first.ended:
            raise Refusal(ErrorCode.WRONG_PHASE, "this tournament has not finished")
        own = player.id in first.organisers
        if own and first.next and await tournaments.version_of(self._store, first.next):
            return (await tournaments.load(self._store, first.next)).state, None
        await self._require_room(player)
        if ask.starts_at is not None:
            _check_set_time(ask.starts_at - self._store.clock.unix())
        recovery, made = new_key(), list[TournamentState]()

        async def copy(state: TournamentState, moment: Moment, commit: Commit) -> TournamentState:
            made[:] = []
            if own and state.next != first.next:
                return state
            keys = digest(recovery), new_key()
            again = founding.copy_of(state, new_code(), player.id, *keys, moment.now)
            again = founding.following(state, again) if own else again
            made.append(
                self._writer.stage(commit, None, again.but(starts_at=ask.starts_at), moment)
            )
            return state.but(next=again.code, next_expired=False) if own else state

        state = await self._writer.run(first.code, copy)
        if made:
            return made[0], recovery
        return (await tournaments.load(self._store, state.next or "")).state, None

    async def join(self, player: Player, code: str) -> TournamentState:
        await self._require_room(player, code)
        entry = Entry(id=player.id, name=player.name, bot=player.bot)
        return await self._writer.change(code, lambda state: approval.enter(state, entry))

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
        state = await self._writer.change(
            code, lambda state: entries.withdraw(approval.without(state, player), player)
        )
        await self._stop_seat(state, player)
        return state

    async def pause(self, player: str, code: str) -> TournamentState:
        return await self._writer.change(code, lambda state: arena.pause(state, player))

    async def applicants(self, organiser: str, code: str) -> Applicants:
        state = (await tournaments.load(self._store, code)).state
        organising.require_organiser(state, organiser)
        found = await players.in_good_standing(self._store, list(state.applicants))
        return Applicants(tournament=code, players=list(found.values()))

    async def decide_entry(self, organiser: str, ask: DecideEntry) -> TournamentState:
        found = (await players.in_good_standing(self._store, [ask.player])).get(ask.player)

        def decide(state: TournamentState) -> TournamentState:
            if not (ask.admit and found):
                return approval.decline(state, ask.player)
            return approval.admit(state, Entry(id=found.id, name=found.name, bot=found.bot))

        return await self.organise(organiser, ask.tournament, decide)

    async def replace_recovery_key(self, organiser: str, code: str) -> tuple[TournamentState, str]:
        """In earlier seasons too, whose results the old key could otherwise still change."""
        key = new_key()

        def replace(state: TournamentState) -> TournamentState:
            return organising.replace_recovery(state, organiser, digest(key))

        state = await self.organise(organiser, code, replace)
        for earlier in await tournaments.summaries(self._store, state.earlier):
            await self._writer.change(earlier.tournament, replace)
        return state, key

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
        mine = await tournaments.summaries(store, await self._codes_of(player.id, OWN))
        return Tournaments(listed=listed, mine=mine, scheduled=await self.scheduled())

    async def scheduled(self) -> list[TournamentSummary]:
        ours = await tournaments.summaries(self._store, await tournaments.scheduled(self._store))
        return [arena for arena in ours if arena.phase in ("lobby", "running")]

    async def seasons(self, code: str) -> Seasons:
        earlier = (await tournaments.load(self._store, code)).state.earlier
        return Seasons(
            tournament=code, seasons=await tournaments.summaries(self._store, earlier[::-1])
        )

    async def relabel(self, player: Player, past: bool) -> None:
        """A ban removes their entries too, and lifting it brings them back. Applications lapse."""
        ban = await players.ban_of(self._store, player.id)

        def follow(state: TournamentState) -> TournamentState:
            if ban != players.ERASING:
                state = (takedowns.ban if ban else takedowns.unban)(state, player.id)
            if ban:
                state = approval.without(state, player.id)
            return entries.relabel(state, player)

        for code in await self._codes_of(player.id):
            with unless_expired():
                state = await self._writer.change(code, follow)
                if ban:
                    await self._stop_seat(state, player.id)

    async def forget(self, player: str, name: str) -> None:
        """Put `name` on every entry that a player has held, and withdraw them from open ones."""

        def unname(state: TournamentState) -> TournamentState:
            return entries.forget(approval.without(state, player), player, name)

        for code in await self._codes_of(player):
            with unless_expired():
                await self._writer.change(code, unname)
        commit = Commit()
        tournaments.forget_player(commit, player)
        await self._store.commit(commit)

    async def _codes_of(self, player: str, most: int | None = None) -> list[str]:
        """The newest, after any other that is unfinished, such as one that is only applied to."""
        newest = await tournaments.newest_of(self._store, player, most)
        unfinished = await tournaments.unfinished_of(self._store, player)
        return [*(code for code in unfinished if code not in newest), *newest]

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
