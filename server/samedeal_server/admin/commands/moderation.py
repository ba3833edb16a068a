"""What an operator does to a player. Each step is safe to repeat."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.admin.store import erased, upkeep
from samedeal_server.ladder.commands import delisting
from samedeal_server.players import store as players
from samedeal_server.players.commands import Accounts
from samedeal_server.players.rules import is_id
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments.commands.actions import TournamentActions

ERASED = "Erased player"


class Moderation:
    def __init__(self, store: Store, accounts: Accounts, tournaments: TournamentActions) -> None:
        self._store, self._accounts, self._tournaments = store, accounts, tournaments

    async def require(self, id: str) -> Player:
        if is_id(id) and (found := await players.accounts(self._store, [id])):
            return found[0].player
        raise Refusal(
            ErrorCode.NOT_FOUND, f"no player has the id {id}; `admin find NAME` shows ids"
        )

    async def rename(self, id: str, name: str, *, locked: bool | None = None) -> Player:
        """Returns the player as they were."""
        player, commit = await self.require(id), Commit()
        if locked is not None:
            players.set_flag(commit, id, "locked", locked)
        await self._accounts.relabel(id, name, past=True, commit=commit)
        return player

    async def ban(self, id: str) -> Player:
        return await self._set_banned(id, True)

    async def unban(self, id: str) -> Player:
        player = await self._set_banned(id, False)
        await delisting.rerank(self._store, id)
        return player

    async def appoint(self, id: str, moderator: bool) -> Player:
        player, commit = await self.require(id), Commit()
        players.set_flag(commit, id, "moderator", moderator)
        await self._store.commit(commit)
        return player

    async def erase(self, id: str) -> bool:
        """False if the name is still in Redis's append-only file.

        The ban keeps the name from spreading, and the account goes last so that this can resume.
        """
        await self.forget(id, past=True)
        await erased.unname_acts(self._store, {id})
        await players.delete(self._store, {id})
        return await upkeep.compact(self._store)

    async def forget(self, id: str, *, past: bool) -> None:
        """Take a player's name and results away. With `past`, this walks the store for races."""
        await self.require(id)
        commit = Commit()
        players.set_banned(commit, id, True, erasing=True)
        await self._accounts.relabel(id, ERASED, past=past, commit=commit)
        await self._tournaments.forget(id, ERASED)
        await delisting.erase(self._store, id)

    async def _set_banned(self, id: str, banned: bool) -> Player:
        """The steps that spread a name also take away, or give back, rows and entries."""
        player, commit = await self.require(id), Commit()
        players.set_banned(commit, id, banned)
        await self._accounts.relabel(id, None, past=True, commit=commit)
        return player
