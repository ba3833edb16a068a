"""Requests of organisers, entrants and watchers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import segno

from samedeal_protocol.events.players import Ok
from samedeal_protocol.events.tournaments import Applicants, EntryKey, Ruling, Seasons, Tournaments
from samedeal_protocol.excerpts import DEFAULT_WINDOW
from samedeal_protocol.requests import tournaments as ask
from samedeal_server.net.connection import Connection
from samedeal_server.net.dispatch import Reply
from samedeal_server.net.limits import Allowance
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.players.rules import digest
from samedeal_server.races.commands.house_bots import house_bot
from samedeal_server.tournaments.api.feed import ROW_BYTES, TournamentFeed
from samedeal_server.tournaments.api.following import TournamentFollowing
from samedeal_server.tournaments.api.picture_cache import RoundPictures, StandingsPictures
from samedeal_server.tournaments.commands.actions import new_key
from samedeal_server.tournaments.feature import TournamentFeature
from samedeal_server.tournaments.rules import approval, organising
from samedeal_server.tournaments.rules.pictures import phase_of, tournament_of
from samedeal_server.tournaments.rules.state import Entry, TournamentState

FIRST_ROUND_WITHIN = 5
"""Seconds for which the reply to a start waits for the first round, whose deals may be scarce."""


class TournamentRequests:
    def __init__(
        self, net: Net, tournaments: TournamentFeature, following: TournamentFollowing
    ) -> None:
        self._actions, self._cache = tournaments.actions, tournaments.cache
        self._following, self._clock = following, net.runtime.store.clock
        self._limits, self._casting = net.limits, tournaments.casting
        self._founded: Allowance[str] = net.limits.allowance(
            net.config.tournaments_per_day,
            24 * 3600,
            "too many new tournaments from this address; try again later",
        )
        on = net.requests.on
        on(ask.CreateTournament, self.create)
        on(ask.JoinTournament, self.join)
        on(ask.LeaveTournament, self.leave)
        on(ask.WatchTournament, self.watch)
        on(ask.UnwatchTournament, self.unwatch)
        on(ask.GetTournamentRound, self.round)
        on(ask.ListTournaments, self.listing)
        on(ask.StartTournament, self.start)
        on(ask.HoldTournament, self.hold)
        on(ask.ResumeTournament, self.resume)
        on(ask.EndTournament, self.end)
        on(ask.CancelTournament, self.cancel)
        on(ask.AddTournamentBots, self.add_bots)
        on(ask.RemoveEntrant, self.remove)
        on(ask.SetResult, self.set_result)
        on(ask.IssueEntryKey, self.issue_key)
        on(ask.ClaimEntry, self.claim)
        on(ask.RecoverTournament, self.recover)
        on(ask.RerunTournament, self.run_again)
        on(ask.PauseEntry, self.pause)
        on(ask.SetApproval, self.set_approval)
        on(ask.ListApplicants, self.applicants)
        on(ask.DecideEntry, self.decide_entry)
        on(ask.ReplaceKey, self.replace_key)
        on(ask.ListSeasons, self.seasons)
        on(ask.SetCasterDelay, self.set_caster_delay)
        on(ask.GetBroadcast, self.broadcast)

    async def create(self, caller: Connection, request: ask.CreateTournament) -> Reply:
        self._founded.require_some(caller.address)
        state, recovery = await self._actions.create(caller.player, request)
        self._founded.charge(caller.address)
        return await self._reply(caller, state, recovery)

    async def join(self, caller: Connection, request: ask.JoinTournament) -> Reply:
        caller.require_room_for(TournamentFeed, request.tournament)
        state = await self._actions.join(caller.player, request.tournament)
        return await self._reply(caller, state)

    async def leave(self, caller: Connection, request: ask.LeaveTournament) -> Reply:
        state = await self._actions.withdraw(caller.player_id, request.tournament)
        if not caller.feed(TournamentFeed, state.code):
            whole = tournament_of(state, self._clock.moment())
            return StandingsPictures(0, state, whole).of(caller, DEFAULT_WINDOW)[1]
        return await self._reply(caller, state)

    async def watch(self, caller: Connection, request: ask.WatchTournament) -> Reply:
        caller.require_room_for(TournamentFeed, request.tournament)
        cached = await self._cache.current(request.tournament)
        feed = self._following.follow(caller, cached)
        window = request.window or DEFAULT_WINDOW
        feed.viewer_for(caller).look_at(window, request.tables, request.tables_window)
        if request.tables and cached.state.rounds:
            # A page that has been turned is shown at once, whatever the pace and the ration.
            tables = await feed.round(len(cached.state.rounds))
            caller.afterwards(lambda: feed.introduce_tables(caller, tables))
        return await self._reply(caller, cached.state)

    async def unwatch(self, caller: Connection, request: ask.UnwatchTournament) -> Ok:
        caller.unfollow(TournamentFeed, request.tournament)
        return Ok()

    async def round(self, caller: Connection, request: ask.GetTournamentRound) -> Picture:
        charge = self._limits.costly(caller.address, caller.player_id)
        cached = await self._cache.current(request.tournament)
        # The feed has only an arena's newest tables.
        if isinstance(cached.listener, TournamentFeed) and not cached.state.duration:
            tables = await cached.listener.round(request.round)
        else:
            tables = RoundPictures(*await cached.round(request.round))
            charge(ROW_BYTES * len(cached.state.entries))
        picture = tables.of(caller, request.window or DEFAULT_WINDOW)
        charge(len(picture.json))
        return picture

    async def listing(self, caller: Connection, request: ask.ListTournaments) -> Tournaments:
        if request.only_scheduled:
            return Tournaments(listed=[], mine=[], scheduled=await self._actions.scheduled())
        return await self._actions.listing(caller.player)

    async def start(self, caller: Connection, request: ask.StartTournament) -> Reply:
        state = await self._actions.start(caller.player_id, request.tournament)
        cached = await self._cache.open(state.code)
        self._following.follow(caller, cached)
        with suppress(TimeoutError):
            async with asyncio.timeout(FIRST_ROUND_WITHIN):
                while phase_of(cached.state) == "lobby":
                    await cached.next_change()
        return await self._reply(caller, state)

    async def hold(self, caller: Connection, request: ask.HoldTournament) -> Reply:
        return await self._order(caller, request, lambda t: organising.hold(t, True))

    async def resume(self, caller: Connection, request: ask.ResumeTournament) -> Reply:
        return await self._order(caller, request, lambda t: organising.hold(t, False))

    async def end(self, caller: Connection, request: ask.EndTournament) -> Reply:
        return await self._order(caller, request, organising.end)

    async def cancel(self, caller: Connection, request: ask.CancelTournament) -> Reply:
        return await self._order(caller, request, organising.cancel)

    async def add_bots(self, caller: Connection, request: ask.AddTournamentBots) -> Reply:
        seated = (house_bot(request.strength) for _ in range(request.count))
        bots = [Entry(id=b.id, name=b.name, bot=True, strength=b.strength) for b in seated]
        return await self._order(caller, request, lambda t: organising.add_bots(t, bots))

    async def remove(self, caller: Connection, request: ask.RemoveEntrant) -> Reply:
        state = await self._actions.remove(caller.player_id, request.tournament, request.player)
        return await self._reply(caller, state)

    async def set_result(self, caller: Connection, request: ask.SetResult) -> Reply:
        ruling = Ruling(round=request.round, table=request.table, note=request.note)
        points = request.points
        return await self._order(
            caller, request, lambda t: organising.set_result(t, ruling, points)
        )

    async def issue_key(self, caller: Connection, request: ask.IssueEntryKey) -> EntryKey:
        player, key = request.player, new_key()
        await self._actions.organise(
            caller.player_id,
            request.tournament,
            lambda t: organising.issue_key(t, player, digest(key)),
        )
        # Drawn here because `/qr.svg` would put the key in an address, and so in a proxy's log.
        code = request.link and segno.make_qr(request.link + key, mask=2)
        qr = ["".join(map(str, row)) for row in code.matrix] if code else None
        return EntryKey(tournament=request.tournament, player=player, key=key, qr=qr)

    async def claim(self, caller: Connection, request: ask.ClaimEntry) -> Reply:
        state = await self._actions.claim(
            caller.player, request.tournament, request.key, check=request.check
        )
        return await self._reply(caller, state)

    async def recover(self, caller: Connection, request: ask.RecoverTournament) -> Reply:
        state = await self._actions.recover(caller.player_id, request.tournament, request.key)
        return await self._reply(caller, state)

    async def run_again(self, caller: Connection, request: ask.RerunTournament) -> Reply:
        self._founded.require_some(caller.address)
        state, recovery = await self._actions.run_again(caller.player, request)
        if recovery:
            self._founded.charge(caller.address)
        return await self._reply(caller, state, recovery)

    async def pause(self, caller: Connection, request: ask.PauseEntry) -> Reply:
        state = await self._actions.pause(caller.player_id, request.tournament)
        return await self._reply(caller, state)

    async def set_approval(self, caller: Connection, request: ask.SetApproval) -> Reply:
        return await self._order(caller, request, lambda t: approval.require(t, request.required))

    async def applicants(self, caller: Connection, request: ask.ListApplicants) -> Applicants:
        return await self._actions.applicants(caller.player_id, request.tournament)

    async def decide_entry(self, caller: Connection, request: ask.DecideEntry) -> Reply:
        return await self._reply(
            caller, await self._actions.decide_entry(caller.player_id, request)
        )

    async def replace_key(self, caller: Connection, request: ask.ReplaceKey) -> Reply:
        asked = caller.player_id, request.tournament
        if request.which == "caster":
            return await self._reply(caller, await self._casting.replace_key(*asked))
        return await self._reply(caller, *await self._actions.replace_recovery_key(*asked))

    async def set_caster_delay(self, caller: Connection, request: ask.SetCasterDelay) -> Reply:
        state = await self._casting.set_delay(caller.player_id, request.tournament, request.delay)
        return await self._reply(caller, state)

    async def broadcast(self, caller: Connection, request: ask.GetBroadcast) -> bytes:
        return (await self._casting.broadcast(request.tournament, request.key)).body

    async def seasons(self, caller: Connection, request: ask.ListSeasons) -> Seasons:
        return await self._actions.seasons(request.tournament)

    async def _order(
        self,
        caller: Connection,
        request: ask.AboutTournament,
        power: Callable[[TournamentState], TournamentState],
    ) -> Reply:
        state = await self._actions.organise(caller.player_id, request.tournament, power)
        return await self._reply(caller, state)

    async def _reply(
        self, caller: Connection, state: TournamentState, recovery: str | None = None
    ) -> Reply:
        """The newest picture, for a caller who follows the tournament from now on."""
        cached = await self._cache.open(state.code)
        cached.adopt(state)
        event, picture = self._following.follow(caller, cached).reply_to(caller)
        if caller.player_id not in cached.state.organisers:
            return picture
        return event.model_copy(update={"caster_key": state.caster_key, "recovery_key": recovery})
