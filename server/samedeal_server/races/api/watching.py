"""Requests of spectators, and the record as a download."""

from functools import partial
from hmac import compare_digest

from samedeal_protocol.codes import read_code
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Ok
from samedeal_protocol.events.watching import Frames, LiveRaces, Progress
from samedeal_protocol.requests import watching as ask
from samedeal_server.net.connection import Connection
from samedeal_server.net.http import HttpRequest, HttpResponse
from samedeal_server.net.net import Node
from samedeal_server.net.picture import Picture
from samedeal_server.players.store import digest
from samedeal_server.races.api.playing import change, finished
from samedeal_server.races.rules import lobby
from samedeal_server.races.rules.record import record_of
from samedeal_server.races.rules.replay import frames_of, progress_of
from samedeal_server.races.rules.state import RaceState


def install(node: Node) -> None:
    on = node.requests.on
    on(ask.Watch, partial(watch, node))
    on(ask.Unwatch, unwatch)
    on(ask.ListRaces, partial(live_races, node))
    on(ask.SetListed, partial(set_listed, node))
    on(ask.GetProgress, partial(progress, node))
    on(ask.GetFrames, partial(frames, node))
    node.routes.add(r"/r/(?P<code>[^/]{1,64})/record\.json", partial(download, node))


async def watch(node: Node, caller: Connection, request: ask.Watch) -> Picture:
    code = await node.core.lobbies.newest(request.race) if request.newest else request.race
    node.audiences.forget_ended(caller)
    caller.require_room_for(f"race:{code}")
    room = await node.core.rooms.current(code, caller.player.id)
    if request.key is not None and not compare_digest(
        digest(request.key), room.table.race.caster or ""
    ):
        raise Refusal(ErrorCode.NOT_ALLOWED, "that is not this race's caster key")
    audience = node.audiences.of(room, caller)
    node.audiences.watched.add(code)
    if viewer := audience.viewers.get(caller):
        viewer.picks, viewer.caster = request.players, request.key is not None
        caller.afterwards(partial(audience.introduce, viewer, scores=True))
    return audience.gallery.race()


async def unwatch(caller: Connection, request: ask.Unwatch) -> Ok:
    caller.unfollow(f"race:{request.race}")
    return Ok()


async def live_races(node: Node, caller: Connection, request: ask.ListRaces) -> LiveRaces:
    return await node.core.listings.live(request.limit)


async def set_listed(node: Node, caller: Connection, request: ask.SetListed) -> Picture:
    def command(race: RaceState, _: int) -> RaceState:
        lobby.require_host(race, caller.player.id, "list the race")
        return race.but(settings=race.settings.model_copy(update={"listed": request.listed}))

    return await change(node, caller, request.race, command)


async def progress(node: Node, caller: Connection, request: ask.GetProgress) -> Progress:
    room = await node.core.rooms.current(request.race, caller.player.id)
    return progress_of(room.table, caller.player.id, node.core.store.clock.now())


async def frames(node: Node, caller: Connection, request: ask.GetFrames) -> Frames:
    table = await finished(node, request.race)
    return frames_of(table, request.player, request.offset, node.core.store.clock.now())


async def download(node: Node, request: HttpRequest) -> HttpResponse:
    with node.limits.guessing(request.address):
        table = await finished(node, read_code(request.parts["code"]))
    record = record_of(table, node.core.store.clock.now())
    saved_as = {"Content-Disposition": f'attachment; filename="samedeal-{record.race}.json"'}
    return HttpResponse(record.encode(), "application/json", headers=saved_as)
