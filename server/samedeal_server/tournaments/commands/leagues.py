"""A league's rounds, each of which is a challenge, its members' attempts, and its next season."""

from samedeal_protocol.codes import new_code
from samedeal_protocol.events.players import Player
from samedeal_server.challenges.commands.attempts import Attempts
from samedeal_server.challenges.commands.closing import close
from samedeal_server.challenges.rules.state import ChallengeState
from samedeal_server.challenges.store import challenges, lists
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.store import races
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments.commands.actions import new_key
from samedeal_server.tournaments.commands.dealer import Dealer, fresh_codes
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules import course, founding, league
from samedeal_server.tournaments.rules.formats import FORMATS
from samedeal_server.tournaments.rules.state import TournamentState
from samedeal_server.values import Moment


class Leagues:
    def __init__(
        self, store: Store, writer: TournamentWriter, dealer: Dealer, attempts: Attempts
    ) -> None:
        self._store, self._writer, self._dealer, self._attempts = store, writer, dealer, attempts

    async def play(self, player: Player, round: ChallengeState) -> RaceState:
        """A member's attempt, which is begun in the league's own commit."""

        async def enter(state: TournamentState, moment: Moment, commit: Commit) -> TournamentState:
            number = league.require_member(state, player.id)
            if league.attempt_of(state, round.code, number):
                return state
            return await self._begin(state, round.code, number, new_code(), moment, commit)

        state = await self._writer.run(round.tournament or "", enter)
        code = league.attempt_of(state, round.code, state.number_of(player.id) or 0)
        return (await races.load(self._store, code or "")).race

    async def carry_on(self, state: TournamentState) -> TournamentState:
        run, code, now = self._writer.run, state.code, await self._store.now()
        if league.must_close(state, now):
            state = await run(code, self._close_round, by_timer=True)
        if _round_due(state, await self._store.now()):
            await self._dealer.last_call(state, 1)
            state = await run(code, self._open_round, by_timer=True)
        if league.bots_to_seat(state):
            state = await run(code, self._seat_bots, by_timer=True)
        if league.wants_next_season(state):
            state = await run(code, self._next_season, by_timer=True)
        return state

    async def _open_round(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        if not (
            _round_due(state, moment.now) and (drawn := await self._dealer.draw(state, 1, commit))
        ):
            return state
        state, challenge = league.opened(state, new_code(), drawn[0], moment.now)
        challenges.save(commit, None, challenge)
        for entry in (state.entries[number] for number in state.active):
            if not entry.strength:
                lists.invite(commit, entry.id, challenge)
        return state

    async def _close_round(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        if not league.must_close(state, moment.now):
            return state
        # It may have closed by its own timer, and long ago if the league's was failing.
        for overview in await challenges.overviews(
            self._store, [state.rounds[-1].challenge or ""], ""
        ):
            close(commit, overview.state, moment.now)
        return league.closed(state, moment.now)

    async def _seat_bots(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        if league.must_close(state, moment.now):
            return state
        round = state.rounds[-1].challenge or ""
        for number, code in zip(league.bots_to_seat(state), fresh_codes(), strict=False):
            state = await self._begin(state, round, number, code, moment, commit)
        return state

    async def _begin(
        self,
        state: TournamentState,
        round: str,
        number: int,
        code: str,
        moment: Moment,
        commit: Commit,
    ) -> TournamentState:
        challenge = await challenges.load(self._store, round)
        state, race = league.with_attempt(state, challenge, number, code, moment)
        await self._attempts.begin(commit, challenge, race, moment)
        return state

    async def _next_season(
        self, state: TournamentState, moment: Moment, commit: Commit
    ) -> TournamentState:
        if not league.wants_next_season(state):
            return state
        season = founding.next_season(state, new_code(), new_key(), moment)
        return state.but(next=self._writer.stage(commit, None, season, moment).code)


def _round_due(state: TournamentState, now: int) -> bool:
    return course.round_due(state, now) and FORMATS[state.format].can_go_on(state)
