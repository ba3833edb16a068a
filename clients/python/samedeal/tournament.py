"""One tournament as a client knows it, for an entrant, a watcher or its organiser."""

from collections.abc import AsyncIterator, Mapping
from typing import Literal

from samedeal.race import Race
from samedeal.subject import Followed, Subject
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events import tournaments as told
from samedeal_protocol.events.players import Ok, Player
from samedeal_protocol.events.tournaments import EntryKey, Standing, TournamentRound
from samedeal_protocol.excerpts import Window
from samedeal_protocol.requests import tournaments as ask
from samedeal_protocol.requests.challenges import PlayChallenge
from samedeal_protocol.settings import Strength
from samedeal_protocol.wire import Event


class Tournament(Subject[told.Tournament]):
    def __init__(
        self, kin: Followed["Tournament"], races: Followed[Race], info: told.Tournament
    ) -> None:
        super().__init__(kin, info.tournament, info)
        self.live_round: TournamentRound | None = None
        """The present round's tables, kept current if it is watched with `tables=True`."""
        self.caster_key: str | None = None
        """Known to an organiser. With it, `watch` shows the boards open."""
        self.recovery_key: str | None = None
        """Known only to the client that created it, and never shown again."""
        self._races = races
        self._watching = ask.WatchTournament(tournament=self.code)

    @property
    def me(self) -> Standing | None:
        """This player's row of the standings, if they have entered."""
        id = self._client.player.id
        return next((row for row in self.info.standings if row.player.id == id), None)

    @property
    def applying(self) -> bool:
        """Whether this player waits for the organiser to approve their entry."""
        return not self.ended and self._client.player.id in (self.info.applicants or ())

    @property
    def race(self) -> Race | None:
        """This player's unfinished race in it."""
        unfinished = self._races.unfinished.values()
        mine = (r for r in unfinished if r.info.tournament == self.code and r.me)
        return next(mine, None)

    async def admission(self) -> bool:
        """Wait for the organiser's answer, if one is due, and say whether this player is in."""
        await self._until(lambda: not self.applying)
        return self.me is not None

    async def races(self) -> AsyncIterator[Race]:
        """Yield each of this player's races as it is paired, until they are out or it ends.

        An applicant first waits to be let in. In a league it begins their attempt at each round.
        In an arena it ends at a pause, after any race that was paired before it.
        """
        given: Race | None = None
        begun: str | None = None

        def out() -> bool:
            return self.ended or not self.me or self.me.status != "active"

        def paired() -> bool:
            paused = not self.ended and self.me is not None and self.me.status == "paused"
            return self.race not in (None, given) and (paused or not out())

        def due() -> bool:
            return bool(self.me and self.me.to_play) and self.info.challenge != begun

        await self.admission()
        while True:
            await self._until(lambda: paired() or out() or due())
            if paired() and (given := self.race):
                yield given
            elif out():
                return
            else:
                begun = self.info.challenge
                await self._play_if_open()

    async def play(self) -> Race:
        """League: start this player's attempt at the present round, or come back to it."""
        if self.info.challenge is None:
            raise Refusal(ErrorCode.WRONG_PHASE, "no round of a league is open")
        return await self._races.ask(PlayChallenge(challenge=self.info.challenge))

    async def pause(self) -> None:
        """Arena: be paired no more, until `join_tournament`."""
        await self._kin.ask(ask.PauseEntry(tournament=self.code))

    async def seasons(self) -> list[told.TournamentSummary]:
        """The seasons or runs before this one, newest first."""
        return (await self._client.ask(ask.ListSeasons(tournament=self.code), told.Seasons)).seasons

    async def run_again(self, *, starts_at: int | None = None) -> "Tournament":
        """A new lobby like this finished tournament's, which this player organises."""
        request = ask.RerunTournament(tournament=self.code, starts_at=starts_at)
        return await self._kin.ask(request, once=True)

    async def round(self, number: int, window: Window | None = None) -> TournamentRound:
        request = ask.GetTournamentRound(tournament=self.code, round=number, window=window)
        return await self._client.ask(request, TournamentRound)

    async def leave(self) -> None:
        """Withdraw. `join_tournament` comes back, where the format allows late entry."""
        await self._kin.ask(ask.LeaveTournament(tournament=self.code))

    async def unwatch(self) -> None:
        """Stop following the tournament. An entry in it is kept."""
        await self._client.ask(ask.UnwatchTournament(tournament=self.code), Ok)
        self._drop()

    async def start(self) -> None:
        await self._begin(self._kin.ask(ask.StartTournament(tournament=self.code)))

    async def hold(self) -> None:
        """Keep the next round from starting, until `resume`."""
        await self._kin.ask(ask.HoldTournament(tournament=self.code))

    async def resume(self) -> None:
        await self._kin.ask(ask.ResumeTournament(tournament=self.code))

    async def end(self) -> None:
        """End it early. Races stop at their present scores, and the standings are final."""
        await self._kin.ask(ask.EndTournament(tournament=self.code), once=True)

    async def cancel(self) -> None:
        """Call it off, with no winner."""
        await self._kin.ask(ask.CancelTournament(tournament=self.code), once=True)

    async def add_bots(self, count: int = 1, strength: Strength = "medium") -> None:
        request = ask.AddTournamentBots(tournament=self.code, count=count, strength=strength)
        await self._kin.ask(request, once=True)

    async def remove(self, player: str) -> None:
        request = ask.RemoveEntrant(tournament=self.code, player=player)
        await self._kin.ask(request, once=True)

    async def set_result(
        self, round: int, table: int, points: Mapping[str, float], note: str
    ) -> None:
        request = ask.SetResult(
            tournament=self.code, round=round, table=table, points=dict(points), note=note
        )
        await self._kin.ask(request, once=True)

    async def entry_key(self, player: str, *, link: str | None = None) -> EntryKey:
        """Its `key` lets `claim_entry` move that player's entry to another device."""
        request = ask.IssueEntryKey(tournament=self.code, player=player, link=link)
        return await self._client.ask(request, EntryKey)

    async def set_approval(self, required: bool) -> None:
        await self._kin.ask(ask.SetApproval(tournament=self.code, required=required))

    async def applicants(self) -> list[Player]:
        request = ask.ListApplicants(tournament=self.code)
        return (await self._client.ask(request, told.Applicants)).players

    async def decide_entry(self, player: str, *, admit: bool) -> None:
        await self._kin.ask(ask.DecideEntry(tournament=self.code, player=player, admit=admit))

    async def replace_key(self, which: Literal["recovery", "caster"]) -> None:
        """The new one is then `recovery_key` or `caster_key`."""
        await self._kin.ask(ask.ReplaceKey(tournament=self.code, which=which))

    async def set_caster_delay(self, seconds: float) -> None:
        """Keep whoever watches with the caster's key this far behind. 0 is live."""
        await self._kin.ask(ask.SetCasterDelay(tournament=self.code, delay=seconds))

    async def broadcast(self, key: str | None = None) -> told.Broadcast:
        """The leaders and the best tables: now, or with the caster's key after their delay."""
        request = ask.GetBroadcast(tournament=self.code, key=key)
        return await self._client.ask(request, told.Broadcast)

    async def _play_if_open(self) -> None:
        """The round may have closed, or the entry gone, since the newest picture."""
        try:
            await self.play()
        except Refusal as refusal:
            if refusal.code != ErrorCode.WRONG_PHASE:
                await self._resume()
                if self.me and self.me.status == "active":
                    raise

    async def _resume(self) -> None:
        await self._kin.ask(self._watching)

    def _hear(self, event: Event) -> None:
        self._heard += 1
        if isinstance(event, told.Tournament):
            self.info = event
            self.caster_key = event.caster_key or self.caster_key
            self.recovery_key = event.recovery_key or self.recovery_key
        elif isinstance(event, TournamentRound) and event.round >= self.info.round:
            self.live_round = event
