"""What was possible in a finished race: worked out once for each player asked about, then kept."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from pydantic import TypeAdapter

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.solving import Analysis, Review
from samedeal_protocol.games import MODES, Move
from samedeal_protocol.requests.solving import MAX_ANALYSED
from samedeal_server.coaching import store as findings
from samedeal_server.coaching.commands.waiting import WaitingList, WaitingRace, WaitingRequest
from samedeal_server.races.rules.table import Table
from samedeal_server.runtime.background import report
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Urgency, Workers
from samedeal_server.solver import budgets
from samedeal_server.solver.lines import Verdict
from samedeal_server.solver.review import review, standing, verdict_after

RETRY_AFTER = 2
"""Seconds of rest after the solver or the store has refused."""

_VERDICT = TypeAdapter(Verdict)


class _Unwanted(Exception):
    """Everyone who was waiting for a search has gone."""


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
        self._waiting = WaitingList()
        self._reviewers = 0
        """Each keeps one search in the solver's queue, however many ask."""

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

    def would_queue(self, table: Table, players: list[str]) -> bool:
        """Whether these reviews would have to wait for other work."""
        own = self._waiting.only(table.race.code, players)
        return not own or self._solver.ahead_of(Urgency.BULK) > self._reviewers

    def work_out(
        self, table: Table, players: list[str], asker: Hashable, wanted: Callable[[], bool]
    ) -> asyncio.Future[Analysis]:
        """The whole analysis, once these players are done. A busy solver or an outage delays it.

        It is cancelled if it is no longer `wanted`, is asked for again, or cannot be made.
        """
        request = WaitingRequest(players, wanted)
        self._waiting.add(table, asker, request)
        if self._reviewers < len(self._solver.workers):
            self._reviewers += 1
            self._background.spawn(self._take_turns())
        return request.answer

    async def _take_turns(self) -> None:
        try:
            while (race := self._waiting.next_turn()) is not None:
                try:
                    await self._serve_first(race)
                except _Unwanted:
                    pass
                except Refusal as refusal:
                    if refusal.code == ErrorCode.NOT_FOUND:
                        race.abandon()
                    else:
                        await asyncio.sleep(RETRY_AFTER)
                except Exception as error:
                    report(error)
                    race.abandon()
                finally:
                    self._waiting.end_turn(race)
        finally:
            self._reviewers -= 1

    async def _serve_first(self, race: WaitingRace) -> None:
        """Review the players of a race's oldest request, and answer all that this completes."""
        players = race.requests()[0].players
        deal = await self._judge_deal(race)
        if not race.is_done(findings.DEAL):
            await self._answer(race, findings.DEAL)
        # In a large race every request names the leaders, who need to be looked at only once.
        for player in [player for player in players if not race.is_done(player)]:
            if not await findings.load_analysis(self._store, race.code, [player]):
                found = await self._review(race, player, deal)
                await findings.save_analysis(
                    self._store, race.code, player, found.model_dump_json()
                )
            await self._answer(race, player)
        await self._answer(race, findings.DEAL)

    async def _answer(self, race: WaitingRace, part: str) -> None:
        """Spectators all ask about the same players, so each analysis is read once."""
        made: dict[tuple[str, ...], Analysis] = {}
        for request in race.completed_by(part):
            if (key := tuple(request.players)) not in made:
                made[key] = await self.so_far(race.table, request.players)
            if not request.answer.done():
                request.answer.set_result(made[key])

    async def _review(self, race: WaitingRace, player: str, deal: Verdict) -> Review:
        seat = race.table.require_seat(player)
        if seat.status == "won":
            return Review(id=player, outcome="won")
        game = standing([kept.move for kept in seat.moves])
        return await review(player, game, deal, partial(self._judge, race, player))

    async def _judge_deal(self, waiting: WaitingRace) -> Verdict:
        table = waiting.table
        store, race = self._store, table.race
        if stored := await findings.load_analysis(store, race.code, [findings.DEAL]):
            return _VERDICT.validate_json(stored[findings.DEAL])
        leader = max(table.seats, key=lambda seat: (seat.score, seat.status == "won"))
        line = tuple(played.move for played in standing([kept.move for kept in leader.moves]))
        if race.deal.proof:
            verdict = Verdict(True, MODES[race.mode].winning_score, race.deal.proof)
        else:
            verdict = await self._judge(waiting, findings.DEAL, ())
        if not verdict.winnable and (leader.status == "won" or leader.score > verdict.best):
            verdict = Verdict(leader.status == "won" or verdict.winnable, leader.score, line)
        text = _VERDICT.dump_json(verdict).decode()
        await findings.save_analysis(store, race.code, findings.DEAL, text)
        return verdict

    async def _judge(self, race: WaitingRace, part: str, moves: Sequence[Move]) -> Verdict:
        if not race.wants(part):
            raise _Unwanted
        search = partial(verdict_after, race.table.opening.position, moves, budgets.REVIEW)
        return await self._solver.call(search, Urgency.BULK)
