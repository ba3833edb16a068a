"""Quick match. Pairing is a timer for each mode, so any node may do it, even twice at once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.ladder import Queue
from samedeal_protocol.settings import Choices, DealKind, Strength
from samedeal_server.deals.commands import Deals
from samedeal_server.deals.rules import Deal
from samedeal_server.ladder.commands.engagements import Engagements
from samedeal_server.ladder.commands.recorded_runs import RecordedRuns
from samedeal_server.ladder.rules.pairing import Ticket, pairs
from samedeal_server.ladder.rules.rating import Rating
from samedeal_server.ladder.store import queue, ratings
from samedeal_server.players import store as players
from samedeal_server.races.commands.house_bots import house_bot
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules import phases
from samedeal_server.races.rules.state import Entrant, RaceState
from samedeal_server.races.store import offers
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit

TIMER = "pairing"
AGAIN_AFTER = 500
"""Milliseconds between tries while anyone waits."""


class Queueing(NamedTuple):
    ticket: Ticket
    rating: Rating
    last_match: str | None
    still_playing: bool
    """If so the ticket was not stored, since nobody is in two rated races at once."""


class QuickMatch:
    def __init__(
        self, runtime: Runtime, deals: Deals, races: RaceFeature, runs: RecordedRuns
    ) -> None:
        self._store, self._deals, self._races, self._runs = runtime.store, deals, races, runs
        self._engagements = Engagements(runtime.store, races.cache)
        self._spare: dict[ModeName, tuple[DealKind, Deal]] = {}
        """Deals that were drawn for a pair who had gone by then."""
        runtime.news.listen(queue.node_channel(runtime.store.node), lambda _: None)

    async def enter(self, player: Player, request: Queue, connection: int) -> Queueing:
        """Asking again for the same mode keeps the time waited."""
        store = self._store
        await self._races.lobbies.require_room(player)
        (rating,) = await ratings.load(store, request.mode, [player.id])

        async def decide(commit: Commit) -> Queueing:
            ((earlier, match),) = await queue.waits(store, [player.id], commit)
            match = await self._engagements.tournament_race(commit, player.id) or match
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
            if not (playing := await self._engagements.is_playing(player.id, match)):
                queue.enter(commit, ticket, now)
                offers.turn_away(commit, [player.id])
                commit.schedule(TIMER, request.mode, now)
            return Queueing(ticket, rating, match, playing)

        return await store.transact(decide)

    async def leave(self, player: str) -> str | None:
        """Stop a wait, on whichever connection. Gives the match that they are playing, if any."""
        commit = Commit()
        queue.remove(commit, player)
        await self._store.commit(commit)
        ((_, match),) = await queue.waits(self._store, [player])
        return match if await self._engagements.is_playing(player, match) else None

    async def withdraw(self, ticket: Ticket) -> None:
        """Remove a ticket, unless a newer one has taken its place."""
        commit = Commit()
        if await self._still_stand(commit, [ticket]):
            queue.remove(commit, ticket.player)
            await self._store.commit(commit)

    async def race_a_bot(self, player: str, strength: Strength) -> RaceState:
        return await self._end_wait(player, lambda t: self._start([t], house_bot(strength)))

    async def race_a_run(self, player: Player) -> RaceState:
        if player.bot:
            raise Refusal(ErrorCode.NOT_ALLOWED, "recorded runs are for people, not bots")
        return await self._end_wait(player.id, partial(self._start_run, player))

    async def on_due(self, mode: str) -> int | None:
        store = self._store
        waiting = [ticket for ticket in await queue.tickets(store) if ticket.mode == mode]
        now = await store.now()
        lapsed = await queue.lapsed(store, now)
        living = await queue.living(store, {ticket.node for ticket in waiting})
        for ticket in waiting:
            if ticket.player in lapsed:
                await self.withdraw(ticket)
        for pair in pairs((t for t in waiting if t.node in living and t.player not in lapsed), now):
            await self._start(list(pair))
        return now + AGAIN_AFTER if waiting else None

    async def _end_wait(
        self, player: str, start: Callable[[Ticket], Awaitable[object]]
    ) -> RaceState:
        while True:
            ((ticket, match),) = await queue.waits(self._store, [player])
            if ticket is None:
                if match and await self._engagements.is_playing(player, match):
                    return (await self._races.cache.open(match)).table.race
                raise Refusal(ErrorCode.WRONG_PHASE, "you are not waiting for a quick match")
            await start(ticket)

    async def _start_run(self, player: Player, ticket: Ticket) -> None:
        async def decide(commit: Commit) -> None:
            if await self._still_stand(commit, [ticket]):
                race = await self._runs.begin(commit, player, ticket, self._draw)
                queue.matched(commit, player.id, race.code)

        await self._store.transact(decide)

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
        fit = await players.in_good_standing(store, [t.player for t in tickets], commit)
        if unfit := [t for t in tickets if t.player not in fit or fit[t.player].bot > t.bot]:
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
            entrants=(*(Entrant.of(player, ready=True) for player in fit.values()), *house),
            host=None,
            touched_at=now,
        )
        for player in fit:
            queue.matched(commit, player, race.code)
        await self._races.writer.stage(commit, None, phases.begin_countdown(race, now), now)
        return True

    async def _still_stand(self, commit: Commit, tickets: list[Ticket]) -> bool:
        waits = await queue.waits(self._store, [ticket.player for ticket in tickets], commit)
        return [wait.ticket for wait in waits] == tickets

    async def _draw(self, mode: ModeName) -> tuple[DealKind, Deal]:
        """With no proven deal to be had, any deal is better than no race. Its settings say so."""
        with suppress(Refusal):
            return "winnable", await self._deals.draw(mode, "winnable")
        return "any", await self._deals.draw(mode, "any")
