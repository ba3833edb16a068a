"""The moderators' queue: what players report, the games in question, and their replays."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.moderation import Case, Cases, GameInQuestion
from samedeal_protocol.requests.moderation import AboutCase, GetSealedFrames, Report
from samedeal_server.admin.commands import foresight
from samedeal_server.admin.store import cases
from samedeal_server.admin.store.cases import StoredCase
from samedeal_server.admin.store.unexamined import Unexamined
from samedeal_server.challenges.store import challenges
from samedeal_server.ladder.rules.reactions import reactions
from samedeal_server.players import store as players
from samedeal_server.players.rules import is_id
from samedeal_server.races.commands.records import Charge, Records
from samedeal_server.races.commands.writer import RaceChange
from samedeal_server.races.rules.state import RaceState, Result
from samedeal_server.races.rules.table import Table
from samedeal_server.races.store import races, seats
from samedeal_server.solver.foresight import HIGH
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments

PAGE, REPORTERS, REASONS = 20, 20, 3


async def require_moderator(store: Store, player: str) -> None:
    if not await players.is_moderator(store, player):
        raise Refusal(ErrorCode.NOT_ALLOWED, "only a moderator can do that")


async def result_of(store: Store, race: str, player: str) -> tuple[RaceState, Result]:
    state = (await races.load(store, race)).race
    if (entrant := state.entrant(player)) is None:
        raise Refusal(ErrorCode.NOT_FOUND, "that player had no seat in this race")
    if entrant.result is None:
        raise Refusal(ErrorCode.WRONG_PHASE, "this race is not over")
    return state, entrant.result


def case_of(request: AboutCase, now: int) -> StoredCase:
    return StoredCase(
        player=request.player, race=request.race, tournament=request.tournament, since=now
    )


class Reports:
    def __init__(self, store: Store, records: Records) -> None:
        self._store, self._records = store, records

    async def report(self, reporter: str, request: Report) -> None:
        """A player's second report of one thing adds nothing."""
        store, player = self._store, request.player or ""
        if request.tournament:
            await tournaments.load(store, request.tournament)
        elif not (is_id(player) and await players.in_good_standing(store, [player])):
            raise Refusal(ErrorCode.NOT_FOUND, "there is no such player")
        elif request.race:
            await result_of(store, request.race, player)

        async def decide(commit: Commit) -> None:
            case = case_of(request, store.clock.unix())
            case = await cases.find(store, commit, case.id) or case
            if reporter not in case.reporters and len(case.reporters) < REPORTERS:
                reasons = (*case.reasons, *filter(None, [request.reason]))[-REASONS:]
                reported = case.but(reporters=(*case.reporters, reporter), reasons=reasons)
                await cases.put(store, commit, reported)
                if case.race and case.foresight is None:
                    game = Unexamined(race=case.race, player=player, reported=True)
                    foresight.order(commit, game, store.clock.now())

        await store.transact(decide)

    async def queue_held(self, change: RaceChange) -> None:
        race = change.race
        for entrant in race.entrants if change.reached("over") else ():
            if entrant.result and entrant.result.held:
                since = self._store.clock.unix(change.now)
                case = StoredCase(player=entrant.id, race=race.code, tournament=None, since=since)
                await cases.put(self._store, change.commit, case)

    async def queue(self, moderator: str, offset: int) -> Cases:
        await require_moderator(self._store, moderator)
        return await self.page(offset)

    async def page(self, offset: int) -> Cases:
        total, found = await cases.page(self._store, offset, PAGE)
        return Cases(total=total, offset=offset, cases=[await self._shown(case) for case in found])

    async def sealed_frames(
        self, moderator: str, request: GetSealedFrames, charge: Charge
    ) -> bytes:
        await require_moderator(self._store, moderator)
        race, _ = await result_of(self._store, request.race, request.player)
        if not race.is_public(await self._store.now()) and await self._can_play(moderator, race):
            raise Refusal(
                ErrorCode.NOT_ALLOWED, "you can still play this deal; play it first, or wait"
            )
        table = Table(race, await races.load_journal(self._store, race.code))
        return (await self._records.replay_of(table, request.player, charge)).page(request.offset)

    async def _can_play(self, player: str, race: RaceState) -> bool:
        store = self._store
        if race.is_attempt:
            if race.challenge is None:
                return True
            overview = await challenges.overview(store, race.challenge, player)
            if overview.race is None and overview.state.is_open(await store.moment()):
                return True
        (codes,) = await seats.open_races(store, [player])
        return any(own.deal.cards == race.deal.cards for own in await races.load_many(store, codes))

    async def _shown(self, case: StoredCase) -> Case:
        store = self._store
        accounts = await players.accounts(store, [case.player] if case.player else [])
        titles = await tournaments.summaries(store, [case.tournament] if case.tournament else [])
        return Case(
            case=case.id,
            since=case.since,
            about=case.player,
            player=accounts[0].player if accounts else None,
            race=case.race,
            banned=bool(accounts and accounts[0].banned),
            game=await self._game(case),
            tournament=case.tournament,
            title=titles[0].name if titles else None,
            reports=len(case.reporters),
            reasons=list(case.reasons),
        )

    async def _game(self, case: StoredCase) -> GameInQuestion | None:
        for race in await races.load_many(self._store, [case.race] if case.race else []):
            if (entrant := race.entrant(case.player or "")) and (result := entrant.result):
                table = Table(race, await races.load_journal(self._store, race.code))
                return GameInQuestion(
                    race=race.code,
                    mode=race.mode,
                    reactions=reactions(table.require_seat(entrant.id)),
                    tournament=race.tournament,
                    foresight=None if case.foresight is None else list(case.foresight),
                    high_foresight=len(case.foresight or ()) >= HIGH[race.mode],
                    **result.model_dump(include={"score", "time", "held", "struck"}),
                )
        return None
