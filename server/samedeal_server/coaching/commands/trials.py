"""Starting a trial. The moves that it is given stand in its journal, so its record verifies."""

from samedeal_protocol.codes import new_code
from samedeal_protocol.events.players import Player
from samedeal_server.coaching.rules.trials import seat_after, trial_of
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules.seat import Seat
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store


class Trials:
    def __init__(self, store: Store, races: RaceFeature) -> None:
        self._store, self._races = store, races

    async def start(self, player: Player, first: RaceState, played: Seat, seq: int) -> RaceState:
        """`first` must be public."""
        await self._races.lobbies.require_room(player)
        seat = seat_after(played, seq)

        async def decide(commit: Commit) -> RaceState:
            now = await self._store.now()
            trial = trial_of(first, seat, player, new_code(), now)
            races.begin_journal(commit, trial.code, seat)
            return await self._races.writer.stage(commit, None, trial, now)

        return await self._store.transact(decide)
