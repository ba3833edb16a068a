"""Guests: making them, knowing them again, and their names."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.players import store as players
from samedeal_server.players.rules import guest_name, new_id
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.store.timers import CLAIM

RelabelStep: TypeAlias = Callable[[Player, bool], Awaitable[object]]
"""Copies a player's name and `bot` label to where one feature shows them. It is safe to repeat.

With True, it reaches what has ended too.
"""

TIMER = "relabel"
PAST = ":past"


async def require_token(store: Store, commit: Commit | None, id: str, credential: str) -> None:
    if await players.tokens_known(store, [(id, credential)], commit) != [True]:
        raise Refusal(ErrorCode.BAD_TOKEN, "this server does not know that token")


class Accounts:
    def __init__(self, runtime: Runtime) -> None:
        self.relabel_steps: tuple[RelabelStep, ...] = ()
        """`App` sets them."""
        self._store, self._scheduler = runtime.store, runtime.scheduler
        self._guest_life = runtime.config.guest_life

    async def new_guest(self, name: str | None, bot: bool) -> tuple[Player, str]:
        """The player, and their token. Only its hash is kept."""

        async def decide(commit: Commit) -> tuple[Player, str]:
            player = Player(id=new_id(), name=name or guest_name(), bot=bot)
            players.create(commit, player, self._store.clock.unix(), self._guest_life)
            return player, players.issue_token(commit, player.id, self._store.clock.unix())

        return await self._store.transact(decide)

    async def sign_in(self, token: str, name: str | None = None, bot: bool = False) -> Player:
        """A name or a label that the player does not have yet becomes theirs."""
        account = await players.sign_in(self._store, token, self._guest_life)
        if account is None:
            raise Refusal(ErrorCode.BAD_TOKEN, "this server does not know that token")
        if account.banned:
            raise Refusal(ErrorCode.NOT_ALLOWED, "this player is banned from this server")
        known = account.player
        if name == known.name or (name and await players.name_is_locked(self._store, known.id)):
            name = None
        return await self.relabel(known.id, name, bot=bot) if name or bot > known.bot else known

    async def rename(self, id: str, name: str) -> Player:
        """At the player's own wish."""
        if await players.name_is_locked(self._store, id):
            raise Refusal(ErrorCode.NOT_ALLOWED, "a moderator has locked your name")
        return await self.relabel(id, name)

    async def relabel(
        self,
        id: str,
        name: str | None,
        *,
        bot: bool = False,
        past: bool = False,
        commit: Commit | None = None,
    ) -> Player:
        """Store a new name or label, and show it everywhere.

        The commit that stores it sets a timer, so if this process dies another finishes the job.
        It may be a `commit` that changes something else about the player, such as a ban.
        """
        commit = Commit() if commit is None else commit
        players.relabel(commit, id, name, bot)
        claim = commit.schedule(TIMER, id + PAST * past, self._store.clock.now() + CLAIM)
        if await self._store.commit(commit):
            await asyncio.shield(self._scheduler.take_up(claim))
        return await self._load(id)

    async def new_token(self, id: str, credential: str) -> str:
        """`credential` is the hash of the caller's token, which must not have been ended."""

        async def decide(commit: Commit) -> str:
            await require_token(self._store, commit, id, credential)
            await players.make_room_for_token(self._store, commit, id, credential)
            return players.issue_token(commit, id, self._store.clock.unix())

        return await self._store.transact(decide)

    async def require_own_token(self, id: str, credential: str) -> None:
        await require_token(self._store, None, id, credential)

    async def sign_out_others(self, id: str, kept: str) -> None:
        async def decide(commit: Commit) -> None:
            await require_token(self._store, commit, id, kept)
            await players.keep_only_token(self._store, commit, id, kept)
            players.tell(commit, id, players.SIGNED_OUT)

        await self._store.transact(decide)

    async def spread_label(self, subject: str) -> None:
        """The timer's handler. It goes round again if another change has overtaken it."""
        id, shown = subject.removesuffix(PAST), None
        while (player := await self._load(id)) != shown:
            for step in self.relabel_steps:
                await step(player, subject.endswith(PAST))
            shown = player

    async def _load(self, id: str) -> Player:
        if player := (await players.load_many(self._store, [id])).get(id):
            return player
        raise Refusal(ErrorCode.NOT_FOUND, "this player no longer exists")
