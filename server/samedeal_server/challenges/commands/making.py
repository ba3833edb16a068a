"""A player's own challenges: on a new deal, from a result, from a lobby, and in answer."""

from collections.abc import Awaitable, Callable
from functools import partial

from samedeal_protocol.codes import new_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import ModeName
from samedeal_protocol.requests.challenges import WEEK, CreateChallenge, LobbyToChallenge
from samedeal_protocol.settings import Choices, Settings
from samedeal_server.challenges.rules.attempts import finishes_of
from samedeal_server.challenges.rules.rivalry import opponent_of, tally_of
from samedeal_server.challenges.rules.state import ChallengeState, attempt_settings
from samedeal_server.challenges.store import challenges, lists
from samedeal_server.deals.commands import Deals
from samedeal_server.deals.rules import Deal
from samedeal_server.players import store as players
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules import lobby
from samedeal_server.races.rules.sight import unfinished_as_secret
from samedeal_server.races.store import races
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.store.commit import Commit
from samedeal_server.values import milliseconds


class Making:
    """Each method gives the code of the challenge."""

    def __init__(self, runtime: Runtime, deals: Deals, races: RaceFeature) -> None:
        self._store, self._config = runtime.store, runtime.config
        self._deals, self._races = deals, races

    async def create(self, player: str, request: CreateChallenge) -> str:
        if request.mode is None:
            return await self._from_result(player, request.race or "", request)
        mode, settings = request.mode, attempt_settings(request.mode, request)
        await self._require_room(player)
        deal = await self._deals.draw(mode, settings.deal)

        async def decide(commit: Commit) -> ChallengeState:
            return await self._draft(commit, player, mode, settings, deal, request.open_for)

        return await self._open(decide)

    async def from_lobby(self, player: str, request: LobbyToChallenge) -> str:
        """The lobby's deal has been shown to nobody, so it serves."""

        async def decide(commit: Commit) -> ChallengeState | str:
            race, _, now, _ = await races.load(self._store, request.race)
            lobby.require_host(race, player, "make it a challenge")
            if race.challenge and race.phase == "cancelled":
                return race.challenge
            lobby.require_lobby(race)
            if len(race.entrants) > 1:
                raise Refusal(ErrorCode.NOT_ALLOWED, "somebody else has a seat in this race")
            settings = attempt_settings(race.mode, Choices(), race.settings)
            draft = partial(self._draft, commit, player, race.mode, settings, race.deal)
            state = (await draft(request.open_for)).but(origin=race.code)
            # Its link must lead on for as long as the challenge is open.
            gone = race.but(phase="cancelled", challenge=state.code, secret_until=state.closes_at)
            await self._races.writer.stage(commit, race, gone, now)
            return state

        return await self._open(decide)

    async def back(self, player: str, code: str) -> str:
        store = self._store
        first = await challenges.load(store, code)
        ids = [player, first.by, first.rivalry.rival if first.rivalry else None]
        runs = {row.player: row.run for row in await challenges.rows(store, code, range(9), ids)}
        if player not in runs:
            raise Refusal(ErrorCode.WRONG_PHASE, "finish your attempt at this challenge first")
        rival = opponent_of(first, player, runs) if first.kind == "link" else None
        if rival is None or not await players.in_good_standing(store, [rival]):
            raise Refusal(ErrorCode.NOT_ALLOWED, "there is nobody here to challenge back")
        if following := await challenges.back_of(store, code, (player, rival)):
            return following
        await self._require_room(player)
        deal = await self._deals.draw(first.mode, first.settings.deal)

        async def decide(commit: Commit) -> ChallengeState | str:
            await challenges.load(store, code, commit)
            if following := await challenges.back_of(store, code, (player, rival)):
                return following
            state = await self._draft(commit, player, first.mode, first.settings, deal, WEEK)
            challenges.link_back(commit, code, (player, rival), state.code)
            lists.invite(commit, rival, state)
            return state.but(rivalry=tally_of(first, player, rival, runs))

        return await self._open(decide)

    async def _from_result(self, player: str, code: str, request: CreateChallenge) -> str:
        with unfinished_as_secret():
            table = await self._races.records.public_table(code)
        race, store = table.race, self._store
        lobby.require_seat(race, player)
        if race.is_trial:
            raise Refusal(ErrorCode.NOT_ALLOWED, "a game that began half played is no challenge")
        settings = attempt_settings(race.mode, request, race.settings)
        deal, finishes = race.deal.but(source="replay"), finishes_of(table)

        async def decide(commit: Commit) -> ChallengeState | str:
            made = await challenges.overviews(
                store, await lists.made(store, player, commit), player
            )
            moment = await store.moment()
            for earlier in (overview.state for overview in made):
                if (earlier.origin, earlier.settings) == (code, settings) and earlier.is_open(
                    moment
                ):
                    return earlier.code
            state = await self._draft(commit, player, race.mode, settings, deal, request.open_for)
            challenges.finish(commit, state.code, finishes, state.made_at)
            return state.but(origin=code)

        return await self._open(decide)

    async def _open(self, decide: Callable[[Commit], Awaitable[ChallengeState | str]]) -> str:
        """`decide` gives a new challenge, or the code of one that already serves."""

        async def save(commit: Commit) -> str:
            if isinstance(state := await decide(commit), str):
                return state
            return challenges.save(commit, None, state).code

        return await self._store.transact(save)

    async def _draft(
        self,
        commit: Commit,
        player: str,
        mode: ModeName,
        settings: Settings,
        deal: Deal,
        open_for: float,
    ) -> ChallengeState:
        await self._require_room(player, commit)
        now = await self._store.now()
        state = ChallengeState(
            code=new_code(),
            kind="link",
            mode=mode,
            settings=settings,
            deal=deal,
            made_at=now,
            closes_at=now + milliseconds(open_for),
            by=player,
        )
        players.keep(commit, player)
        lists.note_made(commit, player, state)
        return state

    async def _require_room(self, player: str, commit: Commit | None = None) -> None:
        if self._config.no_rate_limits:
            return
        count = len(await lists.made(self._store, player, commit))
        if count >= self._config.open_challenges:
            raise Refusal(
                ErrorCode.RATE_LIMITED, f"you have {count} open challenges; close one first"
            )
