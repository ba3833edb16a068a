"""Requests to report, and those of moderators."""

from samedeal_protocol.events.moderation import Acts, Cases
from samedeal_protocol.events.players import Ok, Welcome
from samedeal_protocol.requests import moderation as ask
from samedeal_server.admin.commands.acts import ModeratorActs
from samedeal_server.admin.commands.reports import Reports
from samedeal_server.net.connection import Connection
from samedeal_server.net.limits import Allowance
from samedeal_server.net.net import Net
from samedeal_server.players import store as players
from samedeal_server.players.api.presence import Presence

REPORTS_AN_HOUR = 10
ADDRESS_REPORTS = 5
"""How many players' worth of reports one address may send."""


def expose(net: Net, reports: Reports, acts: ModeratorActs, presence: Presence) -> None:
    refusal = "you have sent many reports; a moderator will read them"
    by_player: Allowance[str] = net.limits.allowance(REPORTS_AN_HOUR, 3600, refusal)
    by_address: Allowance[str] = net.limits.allowance(
        REPORTS_AN_HOUR * ADDRESS_REPORTS, 3600, refusal
    )

    async def report(caller: Connection, request: ask.Report) -> Ok:
        by_player.spend(caller.player_id)
        by_address.spend(caller.address)
        await reports.report(caller.player_id, request)
        return Ok()

    async def queue(caller: Connection, request: ask.ListCases) -> Cases:
        return await reports.queue(caller.player_id, request.offset)

    async def sealed_frames(caller: Connection, request: ask.GetSealedFrames) -> bytes:
        charge = net.limits.costly(caller.address, caller.player_id)
        return await reports.sealed_frames(caller.player_id, request, charge)

    async def moderate(caller: Connection, request: ask.Moderate) -> Acts:
        return await acts.act(caller.player_id, request)

    async def undo(caller: Connection, request: ask.UndoAct) -> Acts:
        return await acts.undo(caller.player_id, request.act)

    async def log(caller: Connection, request: ask.ListActs) -> Acts:
        return await acts.log(caller.player_id, request.offset)

    async def add_to_welcome(caller: Connection, welcome: Welcome) -> Welcome:
        moderator = await players.is_moderator(net.runtime.store, welcome.player.id)
        return welcome.model_copy(update={"moderator": moderator or None})

    presence.on_return.append(add_to_welcome)
    on = net.requests.on
    on(ask.Report, report)
    on(ask.ListCases, queue)
    on(ask.GetSealedFrames, sealed_frames)
    on(ask.Moderate, moderate)
    on(ask.UndoAct, undo)
    on(ask.ListActs, log)
