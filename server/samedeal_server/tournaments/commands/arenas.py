"""Pairing an arena's free players."""

from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments.commands.dealer import Dealer, fresh_codes
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules import arena
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import Moment


class Arenas:
    def __init__(self, store: Store, writer: TournamentWriter, dealer: Dealer) -> None:
        self._store, self._writer, self._dealer = store, writer, dealer

    async def carry_on(self, state: TournamentState) -> TournamentState:
        if not (pairing := arena.pairs_due(state, await self._store.now())):
            return state
        await self._dealer.last_call(state, len(pairing))
        return await self._writer.run(state.code, self._seat, by_timer=True)

    async def _seat(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        if not (pairing := arena.pairs_due(state, moment.now)):
            return state
        paired = arena.with_tables(state, pairing, fresh_codes())
        tables = range(len(state.present), len(paired.present))
        return await self._dealer.deal(paired, tables, moment.now, commit) or state
