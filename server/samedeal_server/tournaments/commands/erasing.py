"""What an operator does to tournaments, from outside any node."""

from samedeal_server.runtime.background import Background
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.writer import TournamentDesk
from samedeal_server.tournaments.rules import entries


async def forget(store: Store, player_id: str, name: str) -> None:
    """Put `name` in place of a player's in every tournament, and withdraw them from open ones."""
    background = Background()
    desk = TournamentDesk(store, background)
    try:
        for code in await tournaments.newest_of(store, player_id):
            await desk.change(code, lambda state: entries.forget(state, player_id, name))
    finally:
        await background.stop()
    commit = Commit()
    tournaments.forget_player(commit, player_id)
    await store.commit(commit)
