"""Quick match. Pairing is a due entry for each mode, so any node may do it, even twice at once."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.ladder import Queue
from samedeal_protocol.settings import Choices, DealKind, Strength
from samedeal_server.app import Core
from samedeal_server.ladder.rules.pairing import Ticket, pairs
from samedeal_server.ladder.rules.rating import Rating
from samedeal_server.ladder.store import careers, queue, ratings
from samedeal_server.races.commands.house_bots import house_bot
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.state import Deal, Entrant, RaceState
from samedeal_server.store.commit import Claim, Commit

DUE_KIND = "pairing"
AGAIN_AFTER = 500
"""Milliseconds between tries while anyone waits."""


class Entered(NamedTuple):
    ticket: Ticket
    rating: Rating
    last_match: str | None
    still_playing: bool
    """If so the ticket was not stored, since nobody is in two quick matches at once."""


class QuickMatch:
    def __init__(self, core: Core) -> None:
        self._core, self._store = core, core.store
        self._spare: dict[ModeName, tuple[DealKind, Deal]] = {}
        """Deals that were drawn for a pair who had gone by then."""
        core.news.listen(queue.node_channel(core.store.node), lambda _: None)
        core.scheduler.handlers[DUE_KIND] = self.on_due

    async def enter(self, player: Player, request: Queue, connection: int) -> Entered:
        """Asking again for the same mode keeps the time waited."""
        store = self._store
        await self._core.lobbies.require_room(player)
        (rating,) = await ratings.load(store, request.mode, [player.id])

        async def decide(commit: Commit) -> Entered:
            ((earlier, match),) = await queue.waits(store, [player.id], commit)
            now = store.clock.now()
            ticket = Ticket(
                player=player.id,
                mode=request.mode,
                rating=rating.points,
                since=earlier.since if earlier and earlier.mode == request.mode else now,
                node=store.node,
                connection=connection,
                bot=player.bot,
                takes_bots=request.bots,
            )
            if not (playing := await self._is_playing(player.id, match)):
                queue.enter(commit, ticket, now)
                commit.schedule(DUE_KIND, request.mode, now)
            return Entered(ticket, rating, match, playing)

        return await store.transact(decide)

    async def leave(self, player: str) -> str | None:
        """Stop a wait, on whichever connection. Gives the match that they are playing, if any."""
        commit = Commit()
        queue.remove(commit, player)
        await self._store.commit(commit)
        ((_, match),) = await queue.waits(self._store, [player])
        return match if await self._is_playing(player, match) else None

    async def withdraw(self, ticket: Ticket) -> None:
        """Remove a ticket, unless a newer one has taken its place."""
        commit = Commit()
        if await self._still_stand(commit, [ticket]):
            queue.remove(commit, ticket.player)
            await self._store.commit(commit)

    async def race_a_bot(self, player: str, strength: Strength) -> str:
        """The race's code."""
        while True:
            ((ticket, match),) = await queue.waits(self._store, [player])
            if ticket is None:
                if match and await self._is_playing(player, match):
                    return match
                raise Refusal(ErrorCode.WRONG_PHASE, "you are not waiting for a quick match")
            await self._start([ticket], house_bot(strength))

    async def on_due(self, claim: Claim) -> None:
        store = self._store
        waiting = [ticket for ticket in await queue.tickets(store) if ticket.mode == claim.subject]
        now = await store.now()
        lapsed = await queue.lapsed(store, now)
        living = await queue.living(store, {ticket.node for ticket in waiting})
        for ticket in waiting:
            if ticket.player in lapsed:
                await self.withdraw(ticket)
        for pair in pairs((t for t in waiting if t.node in living and t.player not in lapsed), now):
            await self._start(list(pair))
        commit = Commit()
        commit.release(claim, now + AGAIN_AFTER if waiting else None)
        await store.commit(commit)

    async def _start(self, tickets: list[Ticket], *house: Entrant) -> None:
        mode = tickets[0].mode
        drawn = self._spare.pop(mode, None) or await self._draw(mode)
        if not await self._store.transact(partial(self._seat, tickets, house, *drawn)):
            self._spare[mode] = drawn

    async def _seat(
        self,
        tickets: list[Ticket],
        house: tuple[Entrant, ...],
        kind: DealKind,
        deal: Deal,
        commit: Commit,
    ) -> bool:
        """One commit takes the tickets and makes the race."""
        store, mode = self._store, tickets[0].mode
        if not await self._still_stand(commit, tickets):
            return False
        players = await careers.in_good_standing(store, [t.player for t in tickets], commit)
        if unfit := [
            t for t in tickets if t.player not in players or players[t.player].bot > t.bot
        ]:
            for ticket in unfit:
                queue.remove(commit, ticket.player)
            return False
        now = await store.now()
        race = RaceState(
            code=new_code(),
            mode=mode,
            kind="quick",
            settings=Choices(deal=kind, listed=True).settings(mode, 2),
            deal=deal,
            entrants=(*(Entrant.of(player, ready=True) for player in players.values()), *house),
            host=None,
            touched_at=now,
        )
        for player in players:
            queue.matched(commit, player, race.code)
        await self._core.desk.stage(commit, None, phases.begin_countdown(race, now), now)
        return True

    async def _still_stand(self, commit: Commit, tickets: list[Ticket]) -> bool:
        waits = await queue.waits(self._store, [ticket.player for ticket in tickets], commit)
        return [wait.ticket for wait in waits] == tickets

    async def _draw(self, mode: ModeName) -> tuple[DealKind, Deal]:
        """With no proven deal to be had, any deal is better than no race. Its settings say so."""
        with suppress(Refusal):
            return "winnable", await self._core.deals.draw(mode, "winnable")
        return "any", await self._core.deals.draw(mode, "any")

    async def _is_playing(self, player: str, code: str | None) -> bool:
        if code is None:
            return False
        try:
            room = await self._core.rooms.current(code, player)
        except Refusal as refusal:
            if refusal.code != ErrorCode.NOT_FOUND:
                raise
            return False
        return room.table.is_playing(player)
