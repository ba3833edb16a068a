"""Requests for hints and analysis."""

import asyncio
from functools import partial

from samedeal_protocol.events.solving import Analysis, Hint
from samedeal_protocol.requests import solving as ask
from samedeal_server.coaching.api.interest import interest
from samedeal_server.coaching.commands.analyses import Analyses, chosen
from samedeal_server.coaching.commands.hints import Hints
from samedeal_server.net.connection import Connection
from samedeal_server.net.limits import Allowance
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.watching import require_caught_up
from samedeal_server.races.commands.records import Records

REPLY_WITHIN = 0.9
"""Seconds. Requests are answered in order, so a long analysis would hold up a rematch."""


def expose(net: Net, hints: Hints, analyses: Analyses, records: Records) -> None:
    allowance: Allowance[str] = net.limits.allowance(
        net.config.solver_per_minute, 60, "too many hints and analyses; wait a few seconds"
    )

    async def hint(caller: Connection, request: ask.GetHint) -> Hint:
        allowance.spend(caller.player_id)
        return await hints.give(caller.player_id, request.race)

    async def analysis(caller: Connection, request: ask.GetAnalysis) -> Analysis:
        allowance.spend(caller.player_id)
        require_caught_up(caller, request.race)
        table = await records.public_table(request.race)
        players = chosen(table, caller.player_id, request.players)
        if (found := await analyses.so_far(table, players)).complete:
            return found
        queued = analyses.would_queue(table, players)
        answer = analyses.work_out(table, players, caller, interest(caller, found.race))
        if not queued:
            await asyncio.wait([answer], timeout=REPLY_WITHIN)
            if answer.done() and not answer.cancelled():
                return answer.result()
            if (found := await analyses.so_far(table, players)).complete:
                answer.cancel()
                return found
        caller.afterwards(lambda: answer.add_done_callback(partial(_push, caller)))
        return found

    net.requests.on(ask.GetHint, hint)
    net.requests.on(ask.GetAnalysis, analysis)


def _push(caller: Connection, answer: asyncio.Future[Analysis]) -> None:
    if caller.open and not answer.cancelled():
        found = answer.result()
        caller.show(("analysis", found.race, *(row.id for row in found.players)), Picture(found))
