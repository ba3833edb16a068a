"""Guests: making them, knowing them again, and their names."""

import random
from collections.abc import Awaitable, Callable
from contextlib import suppress

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_server.config import Config
from samedeal_server.players import store as players
from samedeal_server.players.store import Account
from samedeal_server.races.commands.writer import Desk
from samedeal_server.races.rules.state import RaceState
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store

MOODS = "Brisk Calm Clever Deft Eager Gentle Jolly Keen Lucky Merry Nimble Plucky Quick Sunny Witty"
ANIMALS = "Badger Crane Finch Fox Gecko Hare Heron Ibis Lynx Marten Newt Otter Puffin Seal Wren"


class Accounts:
    def __init__(self, store: Store, desk: Desk, config: Config) -> None:
        self._store, self._desk, self._guest_life = store, desk, config.guest_life
        self.after_update: list[Callable[[Player], Awaitable[object]]] = []
        """Each shows a player's new name or label wherever else it is stored."""

    async def new_guest(self, name: str | None, bot: bool) -> tuple[Player, str]:
        """The player, and their token. Only its hash is kept."""
        name = name or f"{random.choice(MOODS.split())} {random.choice(ANIMALS.split())}"

        async def decide(commit: Commit) -> tuple[Player, str]:
            player = Player(id=players.new_id(), name=name, bot=bot)
            players.create(commit, player, self._store.clock.unix(), self._guest_life)
            return player, players.issue_token(commit, player.id)

        return await self._store.transact(decide)

    async def sign_in(self, token: str) -> Account:
        account = await players.sign_in(self._store, token, self._guest_life)
        if account is None:
            raise Refusal(ErrorCode.BAD_TOKEN, "this server does not know that token")
        if account.banned:
            raise Refusal(ErrorCode.NOT_ALLOWED, "this player is banned from this server")
        return account

    async def update(self, player: Player) -> None:
        """Store a new name or label, and show it in the player's open races."""
        commit = Commit()
        players.update(commit, player)
        if not await self._store.commit(commit):
            raise Refusal(ErrorCode.NOT_FOUND, "this player no longer exists")

        def relabel(race: RaceState, _: int) -> RaceState:
            return race.with_entrant(player.id, name=player.name, bot=player.bot)

        (codes,) = await players.open_races(self._store, [player.id])
        for code in codes:
            with suppress(Refusal):
                await self._desk.change(code, relabel)
        for relabel_elsewhere in self.after_update:
            await relabel_elsewhere(player)
