"""Requests for hints and analysis."""

import asyncio
from contextlib import suppress
from functools import partial

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.solving import Analysis, Hint
from samedeal_protocol.requests import solving as ask
from samedeal_server.coaching.commands.analyses import Analyses, chosen
from samedeal_server.coaching.commands.hints import Hints
from samedeal_server.net.connection import Connection
from samedeal_server.net.limits import Allowance
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.races.commands.records import Records
from samedeal_server.races.rules.table import Table

REPLY_WITHIN = 0.9
"""Seconds. Requests are answered in order, so a long analysis would hold up a rematch."""
RETRY_AFTER = 2


def expose(net: Net, hints: Hints, analyses: Analyses, records: Records) -> None:
    allowance: Allowance[str] = net.limits.allowance(
        net.config.solver_per_minute, 60, "too many hints and analyses; wait a few seconds"
    )

    async def hint(caller: Connection, request: ask.GetHint) -> Hint:
        allowance.spend(caller.player_id)
        return await hints.give(caller.player_id, request.race)

    async def analysis(caller: Connection, request: ask.GetAnalysis) -> Analysis:
        allowance.spend(caller.player_id)
        table = await records.public_table(request.race)
        players = chosen(table, caller.player_id, request.players)
        if (found := await analyses.so_far(table, players)).complete:
            return found
        done, _ = await asyncio.wait([analyses.work_out(table, players)], timeout=REPLY_WITHIN)
        if done and (refusal := done.pop().result()):
            raise refusal
        if not (found := await analyses.so_far(table, players)).complete:
            rest = partial(_push_when_complete, analyses, caller, table, players)
            caller.afterwards(lambda: net.runtime.background.spawn(rest()))
        return found

    net.requests.on(ask.GetHint, hint)
    net.requests.on(ask.GetAnalysis, analysis)


async def _push_when_complete(
    analyses: Analyses, caller: Connection, table: Table, players: list[str]
) -> None:
    """A busy solver, or an outage, only delays what has been promised."""
    while caller.open:
        with suppress(Refusal):
            if (found := await analyses.so_far(table, players)).complete:
                caller.show(("analysis", found.race, *players), Picture(found))
                return
        if refusal := await asyncio.shield(analyses.work_out(table, players)):
            if refusal.code == ErrorCode.NOT_FOUND:
                return
            await asyncio.sleep(RETRY_AFTER)
