"""Hints in solo games."""

import json
from functools import lru_cache, partial

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.solving import Hint
from samedeal_protocol.games import MODES, ModeName, Position
from samedeal_server.coaching import store as findings
from samedeal_server.deals.rules import Deal
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.rules.state import RaceState
from samedeal_server.runtime.workers import Workers
from samedeal_server.solver import budgets
from samedeal_server.solver.advice import Advice, Plan, fingerprint, make_plan, plan_of
from samedeal_server.solver.lines import Verdict
from samedeal_server.store.store import Store


class Hints:
    def __init__(self, store: Store, solver: Workers, races: RaceFeature) -> None:
        self._store, self._solver, self._races = store, solver, races

    async def give(self, player: str, code: str) -> Hint:
        """The game is marked as assisted before the hint leaves, and not if it is refused."""
        table = (await self._races.cache.current(code, player)).table
        table.require_seat(player)
        if not table.race.solo or table.race.kind not in ("casual", "daily"):
            raise Refusal(ErrorCode.NOT_ALLOWED, "hints are for solo games only")
        seat = table.require_playing(player)
        seq = seat.seq
        if seat.game.position.stuck:
            # The board has said as much, so this tells nothing and costs nothing.
            return Hint(race=code, seq=seq, move=None, winning=False, best=seat.score)
        advice = await self._advise(table.race, seat.game.position)

        def mark(race: RaceState, _: int) -> RaceState:
            if race.phase != "running":
                raise Refusal(ErrorCode.WRONG_PHASE, "this race has ended")
            return race if race.entrants[0].hinted else race.with_entrant(player, hinted=True)

        await self._races.writer.change(code, mark)
        return Hint(race=code, seq=seq, move=advice.move, winning=advice.winning, best=advice.best)

    async def _advise(self, race: RaceState, position: Position) -> Advice:
        store, here = self._store, fingerprint(position)
        if race.deal.proof and (advice := _proven_plan(race.mode, race.deal).get(here)):
            return advice
        if stored := await findings.load_advice(store, race.code, here):
            return Advice(*json.loads(stored))
        plan = await self._solver.call(partial(make_plan, position, budgets.HINT))
        await findings.replace_plan(store, race.code, {k: json.dumps(v) for k, v in plan.items()})
        return plan[here]


@lru_cache(maxsize=256)
def _proven_plan(mode: ModeName, deal: Deal) -> Plan:
    rules = MODES[mode]
    return plan_of(rules.deal(deal.deck), Verdict(True, rules.winning_score, deal.proof))
