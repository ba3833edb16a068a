"""What people ask of tournaments that takes more than one pure command."""

import secrets
from contextlib import suppress

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.events.tournaments import Tournaments
from samedeal_protocol.requests.tournaments import CreateTournament
from samedeal_server.app import Core
from samedeal_server.config import DAY
from samedeal_server.players import store as players
from samedeal_server.races.store import races
from samedeal_server.store.commit import Commit
from samedeal_server.store.errors import Unavailable
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.rounds import Director
from samedeal_server.tournaments.commands.writer import TournamentDesk, Turn
from samedeal_server.tournaments.rules import entries
from samedeal_server.tournaments.rules.state import Entry, TournamentState

LISTED, OWN = 50, 20
LATE = 5000
"""Milliseconds by which a set time may have passed on its way here."""


def new_key() -> str:
    return secrets.token_urlsafe(18)


class TournamentOffice:
    def __init__(self, core: Core) -> None:
        self.desk = TournamentDesk(core.store, core.background)
        self.director = Director(core, self.desk)
        self._core, self._store = core, core.store
        core.accounts.after_update.append(self._relabel)

    async def create(self, player: Player, ask: CreateTournament) -> tuple[TournamentState, str]:
        """The tournament, and its recovery key. Only that key's hash is kept."""
        await self._require_room(player)
        if ask.starts_at is not None:
            _check_set_time(ask.starts_at - self._store.clock.unix())
        recovery = new_key()

        async def decide(commit: Commit) -> TournamentState:
            turn = Turn(await self.desk.moment(), commit)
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
                recovery=players.digest(recovery),
                caster_key=new_key(),
                touched_at=turn.moment.now,
            )
            return self.desk.stage(turn, None, state)

        return await self._store.transact(decide), recovery

    async def join(self, player: Player, code: str) -> TournamentState:
        await self._require_room(player, code)
        entry = Entry(id=player.id, name=player.name, bot=player.bot)
        return await self.desk.change(code, lambda state: entries.join(state, entry))

    async def stop_seat(self, state: TournamentState, player: str) -> None:
        """Spare the others a wait for someone who has gone. Failing that, the idle limit will."""
        if race := state.race_of(state.number_of(player)):
            with suppress(Unavailable):
                await self._core.referee.leave(await self._core.rooms.open(race), player)

    async def claim(self, player: Player, code: str, key: str) -> TournamentState:
        await self._require_room(player, code)

        async def move_entry(before: TournamentState, turn: Turn) -> TournamentState:
            state = entries.claim(before, player, players.digest(key))
            number = state.number_of(player.id) or 0
            holder = before.entries[number].id
            if holder != player.id and (table := state.race_of(number)):
                race, activity, now, _ = await races.load(self._store, table)
                if not race.ended:
                    # A game that two players have had a hand in must not count for one of them.
                    bot = state.entries[number].bot
                    moved = race.with_entrant(holder, id=player.id, bot=bot, hinted=race.dealt)
                    await self._core.desk.stage(turn.commit, race, moved, now, activity)
                    players.tell(turn.commit, player.id, "seated", table)
            return state

        return await self.desk.run(code, move_entry)

    async def listing(self, player: Player) -> Tournaments:
        store = self._store
        listed = await tournaments.summaries(store, await tournaments.public(store, LISTED))
        mine = await tournaments.summaries(
            store, await tournaments.newest_of(store, player.id, OWN)
        )
        return Tournaments(listed=listed, mine=mine)

    async def _relabel(self, player: Player) -> None:
        for code in await tournaments.newest_of(self._store, player.id):
            await self.desk.change(code, lambda state: entries.relabel(state, player))

    async def _require_room(self, player: Player, code: str | None = None) -> None:
        config = self._core.config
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
