"""What a moderator does, and takes back.

An act is logged before it is carried out, so none goes unlogged. Every step is safe to repeat.
"""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.moderation import Act, Acts
from samedeal_protocol.requests.moderation import Moderate
from samedeal_server.admin.commands.moderation import Moderation
from samedeal_server.admin.commands.reports import PAGE, case_of, require_moderator, result_of
from samedeal_server.admin.store import cases
from samedeal_server.admin.store.cases import StoredAct, StoredCase
from samedeal_server.players import store as players
from samedeal_server.players.rules import guest_name
from samedeal_server.races.commands.writer import RaceWriter
from samedeal_server.races.rules.state import RaceState
from samedeal_server.store.commit import Commit
from samedeal_server.store.store import Store
from samedeal_server.tournaments import store as tournaments
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules import takedowns

NAMING = ("lock_name", "ban", "remove_tournament")
"""The deeds that take a name away."""
VERDICTS = ("release", "strike")


class ModeratorActs:
    def __init__(
        self, store: Store, moderation: Moderation, races: RaceWriter, tournaments: TournamentWriter
    ) -> None:
        self._store, self._moderation = store, moderation
        self._races, self._tournaments = races, tournaments

    async def act(self, moderator: str, request: Moderate) -> Acts:
        store = self._store
        await require_moderator(store, moderator)
        named = case_of(request, store.clock.unix())
        # A new name says nothing of a game, which still waits for its verdict.
        asked = named.but(race=None) if request.deed == "lock_name" else named
        needed, was = await self._survey(moderator, request)
        number = await cases.next_number(store)

        async def decide(commit: Commit) -> StoredAct:
            if request.only_queued and not await cases.find(store, commit, named.id):
                raise Refusal(ErrorCode.WRONG_PHASE, "that case has just been decided; see the log")
            case = await cases.find(store, commit, asked.id)
            act = StoredAct(
                number=number,
                at=asked.since,
                by=moderator,
                # What has been done already is not done twice, so undoing this undoes nothing else.
                deed=request.deed if needed else "dismiss",
                case=case or asked,
                closed_case=case is not None,
                was=was if needed else None,
            )
            if needed or case:
                cases.log(commit, act)
                cases.close(commit, asked.id)
            return act

        act = await store.transact(decide)
        await self._carry_out(act.but(deed=request.deed), needed)
        return await self.log(moderator, 0)

    async def undo(self, moderator: str, number: int) -> Acts:
        store = self._store
        await require_moderator(store, moderator)
        if (act := await cases.act(store, number)) is None:
            raise Refusal(ErrorCode.NOT_FOUND, "there is no such act in the log")
        _require_other(moderator, act.case.player)
        if act.undone_by is None:
            await self._require_last_verdict(act)
            await self._take_back(act)
            commit = Commit()
            cases.log(commit, act.but(undone_by=moderator))
            if act.closed_case:
                await cases.put(store, commit, act.case)
            await store.commit(commit)
        return await self.log(moderator, 0)

    async def log(self, moderator: str, offset: int) -> Acts:
        await require_moderator(self._store, moderator)
        total, found = await cases.acts(self._store, offset, PAGE)
        ids = {id for act in found for id in (act.by, act.case.player, act.undone_by) if id}
        named = {a.player.id: a.player for a in await players.accounts(self._store, list(ids))}
        acts = [
            Act(
                act=act.number,
                at=act.at,
                by=named.get(act.by),
                deed=act.deed,
                player=named.get(act.case.player or ""),
                race=act.case.race,
                tournament=act.case.tournament,
                # An erased player's old name is shown no more.
                was=act.was if act.deed in NAMING and act.case.player in (None, *named) else None,
                undone_by=named.get(act.undone_by or ""),
                undone=act.undone_by is not None,
            )
            for act in found
        ]
        return Acts(total=total, offset=offset, acts=acts)

    async def _survey(self, moderator: str, request: Moderate) -> tuple[bool, str | None]:
        """Whether the deed would change anything, and what it would replace."""
        store, deed, id = self._store, request.deed, request.player or ""
        _require_other(moderator, request.player)
        if deed == "dismiss":
            return False, None
        if deed == "remove_tournament":
            state = (await tournaments.load(store, request.tournament or "")).state
            return state.taken_down is None, state.name
        if deed in VERDICTS:
            _, result = await result_of(store, request.race or "", id)
            was = "struck" if result.struck else "held" if result.held else None
            return was != ("struck" if deed == "strike" else None), was
        await self._moderation.require(id)
        if await players.is_moderator(store, id):
            raise Refusal(ErrorCode.NOT_ALLOWED, "only the operator can do that to a moderator")
        ((player, banned),) = await players.accounts(store, [id])
        done = banned if deed == "ban" else await players.name_is_locked(store, id)
        return not done, player.name

    async def _require_last_verdict(self, act: StoredAct) -> None:
        """Undoing an earlier one would overrule a verdict that the log shows as standing."""
        later = await cases.acts_after(self._store, act) if act.deed in VERDICTS else []
        if any(other.deed in VERDICTS and other.undone_by is None for other in later):
            raise Refusal(
                ErrorCode.WRONG_PHASE, "this game has been judged again since; undo that first"
            )

    async def _carry_out(self, act: StoredAct, needed: bool) -> None:
        case, player = act.case, act.case.player or ""
        match act.deed:
            case "release" | "strike":
                await self._judge(case, "struck" if act.deed == "strike" else None)
            case "lock_name" if needed:
                await self._moderation.rename(player, guest_name(), locked=True)
            case "ban":
                await self._moderation.ban(player)
            case "remove_tournament":
                await self._tournaments.change(case.tournament or "", takedowns.take_down)

    async def _take_back(self, act: StoredAct) -> None:
        case, player = act.case, act.case.player or ""
        match act.deed:
            case "release" | "strike":
                await self._judge(case, act.was)
            case "lock_name":
                await self._moderation.rename(player, act.was or guest_name(), locked=False)
            case "ban":
                await self._moderation.unban(player)
            case "remove_tournament":
                await self._tournaments.change(case.tournament or "", takedowns.put_back)

    async def _judge(self, case: StoredCase, verdict: str | None) -> None:
        def judge(race: RaceState, now: int) -> RaceState:
            entrant = race.entrant(case.player or "")
            if entrant is None or entrant.result is None:
                return race
            result = entrant.result.but(held=verdict == "held", struck=verdict == "struck")
            return (
                race if result == entrant.result else race.with_entrant(entrant.id, result=result)
            )

        await self._races.change(case.race or "", judge)


def _require_other(moderator: str, player: str | None) -> None:
    if player == moderator:
        raise Refusal(ErrorCode.NOT_ALLOWED, "another moderator must decide about you")
