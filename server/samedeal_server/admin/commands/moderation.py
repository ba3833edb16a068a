"""What an operator does to a player, from outside any node. Each step is safe to repeat."""

from functools import partial

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.admin.store import scans
from samedeal_server.ladder.commands import delisting as ladder_admin
from samedeal_server.ladder.store import leaderboards
from samedeal_server.players import store as players
from samedeal_server.races.store import races
from samedeal_server.runtime.background import Background
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands import erasing as tournament_admin
from samedeal_server.tournaments.commands.writer import TournamentDesk
from samedeal_server.tournaments.rules.state import TournamentState

ERASED = "Erased player"


async def rename(store: Store, id: str, name: str) -> Player:
    """Returns the player as they were."""
    player, commit = await require(store, id), Commit()
    players.update(commit, player.model_copy(update={"name": name}))
    leaderboards.note_player_changed(commit)
    await store.commit(commit)
    await _rename_in_races(store, id, name)
    await _rename_in_tournaments(store, id, name)
    return player


async def ban(store: Store, id: str) -> Player:
    player = await _set_banned(store, id, True)
    await ladder_admin.delist(store, id)
    return player


async def unban(store: Store, id: str) -> Player:
    return await _set_banned(store, id, False)


async def erase(store: Store, id: str) -> bool:
    """False if the name is still in Redis's append-only file.

    The ban keeps the name from spreading, and the account goes last so that this can resume.
    """
    await _set_banned(store, id, True)
    await tournament_admin.forget(store, id, ERASED)
    await _rename_in_races(store, id, ERASED)
    await ladder_admin.erase(store, id)
    await scans.delete_player(store, id)
    return await scans.compact(store)


async def require(store: Store, id: str) -> Player:
    if players.is_id(id) and (found := await players.load_many(store, [id])):
        return found[id]
    raise Refusal(ErrorCode.NOT_FOUND, f"no player has the id {id}; `admin find NAME` shows ids")


async def _set_banned(store: Store, id: str, banned: bool) -> Player:
    player, commit = await require(store, id), Commit()
    scans.set_banned(commit, id, banned)
    await store.commit(commit)
    return player


async def _rename_in_tournaments(store: Store, id: str, name: str) -> None:
    def relabel(state: TournamentState) -> TournamentState:
        for number, entry in enumerate(state.entries):
            if entry.id == id:
                state = state.with_entry(number, name=name)
        return state

    desk = TournamentDesk(store, Background())
    for code in await tournaments.newest_of(store, id):
        await desk.change(code, relabel)


async def _rename_in_races(store: Store, id: str, name: str) -> None:
    """Not through the desk, which might end a race here, where nothing would count its result."""

    async def decide(code: str, commit: Commit) -> None:
        for race in await races.load_many(store, [code]):
            if (entrant := race.entrant(id)) and entrant.name != name:
                renamed = race.with_entrant(id, name=name).but(version=race.version + 1)
                races.save(commit, race, renamed, None)

    async for code in scans.races_of(store, id):
        await store.transact(partial(decide, code))
