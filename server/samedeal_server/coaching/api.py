"""Hints, the daily deal and analysis."""

import asyncio
from contextlib import suppress
from functools import partial

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.solving import Analysis, Hint
from samedeal_protocol.requests import solving as ask
from samedeal_server.challenges.commands import play_daily
from samedeal_server.coaching.commands.analyses import Analyses, chosen
from samedeal_server.coaching.commands.hints import give_hint
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Node
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.playing import finished, seated
from samedeal_server.races.rules.sight import require_public
from samedeal_server.races.rules.table import Table

REPLY_WITHIN = 0.9
"""Seconds. Requests are answered in order, so a long analysis would hold up a rematch."""
RETRY_AFTER = 2


def install(node: Node) -> None:
    on = node.requests.on
    on(ask.GetHint, partial(hint, node))
    on(ask.PlayDaily, partial(daily, node))
    on(ask.GetAnalysis, partial(analysis, node, Analyses(node.core)))


async def hint(node: Node, caller: Connection, request: ask.GetHint) -> Hint:
    node.limits.solver.spend(caller.player.id)
    return await give_hint(node.core, caller.player.id, request.race)


async def daily(node: Node, caller: Connection, request: ask.PlayDaily) -> Picture:
    return await seated(node, caller, await play_daily(node.core, caller.player, request))


async def analysis(
    node: Node, analyses: Analyses, caller: Connection, request: ask.GetAnalysis
) -> Analysis:
    node.limits.solver.spend(caller.player.id)
    table = await finished(node, request.race)
    require_public(table.race, node.core.store.clock.now())
    players = chosen(table, caller.player.id, request.players)
    if (found := await analyses.so_far(table, players)).complete:
        return found
    done, _ = await asyncio.wait([analyses.work_out(table, players)], timeout=REPLY_WITHIN)
    if done and (refusal := done.pop().result()):
        raise refusal
    if not (found := await analyses.so_far(table, players)).complete:
        rest = partial(_push_when_complete, analyses, caller, table, players)
        caller.afterwards(lambda: node.core.background.spawn(rest()))
    return found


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
