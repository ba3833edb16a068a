"""What was possible in a finished race: worked out once for each player asked about, then kept."""

import asyncio
from collections.abc import Sequence
from functools import partial

from pydantic import TypeAdapter

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.solving import Analysis, Review
from samedeal_protocol.games import MODES, Move
from samedeal_protocol.requests.solving import MAX_ANALYSED
from samedeal_server.coaching import store as findings
from samedeal_server.races.rules.table import Table
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver import budgets
from samedeal_server.solver.lines import Verdict
from samedeal_server.solver.review import review, standing, verdict_after

_VERDICT = TypeAdapter(Verdict)


def chosen(table: Table, caller: str, players: list[str] | None) -> list[str]:
    """Whose games a request is about."""
    if players is None:
        ranked = sorted(table.race.entrants, key=lambda e: e.result.rank if e.result else 0)
        return [e.id for place, e in enumerate(ranked) if place < MAX_ANALYSED or e.id == caller]
    if not all(map(table.seat_of, players)):
        raise Refusal(ErrorCode.NOT_FOUND, "that player had no seat in this race")
    return list(dict.fromkeys(players))


class Analyses:
    def __init__(self, runtime: Runtime, solver: Workers) -> None:
        self._store, self._background, self._solver = runtime.store, runtime.background, solver
        self._work: dict[str, tuple[list[str], asyncio.Task[Refusal | None]]] = {}
        """For each race, the players in line and the one task that reviews them."""

    async def so_far(self, table: Table, players: list[str]) -> Analysis:
        code = table.race.code
        parts = await findings.load_analysis(self._store, code, [findings.DEAL, *players])
        deal = _VERDICT.validate_json(parts[findings.DEAL]) if findings.DEAL in parts else None
        return Analysis(
            race=code,
            complete=len(parts) > len(players),
            winnable=deal.winnable if deal else None,
            best=deal.best if deal else table.opening.position.score,
            line=list(deal.line) if deal else [],
            players=[
                Review.model_validate_json(parts[player])
                if player in parts
                else Review(id=player, outcome="pending")
                for player in players
            ],
        )

    def work_out(self, table: Table, players: list[str]) -> asyncio.Task[Refusal | None]:
        """The task gives the refusal that stopped it, if any.

        However many ask, a race has one search at a time in the solver's queue.
        """
        code = table.race.code
        if code not in self._work:
            self._work[code] = [], self._background.spawn(self._review_all(table))
        in_line, task = self._work[code]
        in_line += [player for player in players if player not in in_line]
        return task

    async def _review_all(self, table: Table) -> Refusal | None:
        store, code = self._store, table.race.code
        in_line, _ = self._work[code]
        try:
            deal = await self._judge_deal(table)
            for player in in_line:
                if await findings.load_analysis(store, code, [player]):
                    continue
                seat = table.require_seat(player)
                found = Review(id=player, outcome="won")
                if seat.status != "won":
                    game = standing([kept.move for kept in seat.moves])
                    found = await review(player, game, deal, partial(self._judge, table))
                await findings.save_analysis(store, code, player, found.model_dump_json())
        except Refusal as refusal:
            return refusal
        finally:
            del self._work[code]
        return None

    async def _judge_deal(self, table: Table) -> Verdict:
        store, race = self._store, table.race
        if stored := await findings.load_analysis(store, race.code, [findings.DEAL]):
            return _VERDICT.validate_json(stored[findings.DEAL])
        leader = max(table.seats, key=lambda seat: (seat.score, seat.status == "won"))
        line = tuple(played.move for played in standing([kept.move for kept in leader.moves]))
        if race.deal.proof:
            verdict = Verdict(True, MODES[race.mode].winning_score, race.deal.proof)
        else:
            verdict = await self._judge(table, ())
        if not verdict.winnable and (leader.status == "won" or leader.score > verdict.best):
            verdict = Verdict(leader.status == "won" or verdict.winnable, leader.score, line)
        text = _VERDICT.dump_json(verdict).decode()
        await findings.save_analysis(store, race.code, findings.DEAL, text)
        return verdict

    async def _judge(self, table: Table, moves: Sequence[Move]) -> Verdict:
        search = partial(verdict_after, table.opening.position, moves, budgets.REVIEW)
        return await self._solver.call(search, Urgency.BULK)
