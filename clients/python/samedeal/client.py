"""A player's way in: everything that can be asked before there is a race or a tournament."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Unpack

from samedeal.link import Link
from samedeal.options import RaceOptions, TournamentOptions
from samedeal.race import Race
from samedeal.session import Session
from samedeal.tournament import Tournament
from samedeal_protocol.events.players import Player, PlayerChanged, Pong
from samedeal_protocol.events.races import Record
from samedeal_protocol.events.tournaments import FormatName, Tournaments
from samedeal_protocol.events.watching import LiveRaces
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests import races, solving, tournaments, watching
from samedeal_protocol.requests.players import Hello, Ping, Rename


@asynccontextmanager
async def connect(
    address: str,
    *,
    name: str | None = None,
    token: str | None = None,
    bot: bool = False,
    patience: float = 60,
) -> AsyncIterator["Client"]:
    """Connect as a new guest, or with a `token` as the player it belongs to.

    A program that plays should say `bot=True`. A lost connection is mended unseen, and calls wait
    for it; after `patience` seconds without the server they raise `ConnectionLost`.
    """
    link = Link(address, Hello(name=name, token=token, bot=bot), patience)
    await link.open()
    client = Client(link)
    try:
        yield client
    finally:
        await client._close()


class Client(Session):
    """A refused request raises `Refusal`, with the protocol's `code` and a `message`."""

    async def create(self, mode: ModeName, **options: Unpack[RaceOptions]) -> Race:
        """Open a lobby, seated as its host."""
        return await self._enter(races.Create(mode=mode, **options), once=True)

    async def join(self, code: str) -> Race:
        """Take a seat, or resume one."""
        return await self._enter(races.Join(race=code))

    async def watch(
        self,
        code: str,
        *,
        players: list[str] | None = None,
        key: str | None = None,
        newest: bool = False,
    ) -> Race:
        """Follow a race, or its `newest` rematch, with the boards of `players` or the first 16."""
        race = await self._enter(watching.Watch(race=code, players=players, key=key, newest=newest))
        race._watching = watching.Watch(race=race.code, players=players, key=key)
        return race

    async def daily(self, mode: ModeName, *, running_total: bool = True) -> Race:
        """Start today's deal, or come back to this player's one attempt at it."""
        return await self._enter(solving.PlayDaily(mode=mode, running_total=running_total))

    async def record(self, code: str) -> Record:
        return await self.ask(races.GetRecord(race=code), Record)

    async def live_races(self, limit: int = 20) -> LiveRaces:
        return await self.ask(watching.ListRaces(limit=limit), LiveRaces)

    async def create_tournament(
        self, name: str, format: FormatName, mode: ModeName, **options: Unpack[TournamentOptions]
    ) -> Tournament:
        """Organise a tournament, without entering it."""
        request = tournaments.CreateTournament(name=name, format=format, mode=mode, **options)
        return await self._attend(request, once=True)

    async def join_tournament(self, code: str) -> Tournament:
        return await self._attend(tournaments.JoinTournament(tournament=code))

    async def watch_tournament(self, code: str, *, tables: bool = False) -> Tournament:
        """Follow the standings, and with `tables` the present round's live scores too."""
        tournament = await self._attend(tournaments.WatchTournament(tournament=code, tables=tables))
        tournament._tables = tables
        return tournament

    async def claim_entry(self, code: str, key: str) -> Tournament:
        """Take over an entry, with a key from the organiser's `entry_key`."""
        return await self._attend(tournaments.ClaimEntry(tournament=code, key=key), once=True)

    async def recover_tournament(self, code: str, key: str) -> Tournament:
        """Become an organiser, with the tournament's `recovery_key`."""
        return await self._attend(tournaments.RecoverTournament(tournament=code, key=key))

    async def list_tournaments(self) -> Tournaments:
        return await self.ask(tournaments.ListTournaments(), Tournaments)

    async def rename(self, name: str) -> Player:
        return (await self.ask(Rename(name=name), PlayerChanged)).player

    async def ping(self) -> float:
        """Seconds for a request and its reply."""
        sent = time.monotonic()
        await self.ask(Ping(), Pong)
        return time.monotonic() - sent
