"""Requests that make, fill and play a race."""

from functools import partial

from samedeal_protocol.errors import Refusal
from samedeal_protocol.events.races import Board, Record
from samedeal_protocol.requests import races as ask
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Node
from samedeal_server.net.picture import Picture, reply_frame
from samedeal_server.races.api.feed import Audience
from samedeal_server.races.commands.house_bots import house_bot
from samedeal_server.races.commands.writer import Command
from samedeal_server.races.rules import lobby
from samedeal_server.races.rules.pictures import race_of
from samedeal_server.races.rules.record import record_of
from samedeal_server.races.rules.sight import board_of, own_board_json
from samedeal_server.races.rules.state import RaceState
from samedeal_server.races.rules.table import Table


def install(node: Node) -> None:
    on = node.requests.on
    on(ask.Create, partial(create, node))
    on(ask.Join, partial(join, node))
    on(ask.Ready, partial(ready, node))
    on(ask.Start, partial(start, node))
    on(ask.Leave, partial(leave, node))
    on(ask.AddBot, partial(add_bot, node))
    on(ask.RemovePlayer, partial(remove_player, node))
    on(ask.Play, partial(play, node))
    node.requests.shortcuts[ask.Play] = partial(play_at_once, node)
    on(ask.Rematch, partial(rematch, node))
    on(ask.Replay, partial(replay, node))
    on(ask.GetRecord, partial(record, node))


async def seated(node: Node, caller: Connection, race: RaceState) -> Picture:
    """The reply for a player who has taken or resumed a seat. Their board follows it."""
    room = await node.core.rooms.open(race.code)
    if race.dealt or room.table.race.version < race.version:
        room = await node.core.rooms.current(race.code, caller.player.id)
    audience = node.audiences.of(room, caller)
    if viewer := audience.viewers.get(caller):
        caller.afterwards(partial(audience.introduce, viewer))
    return audience.gallery.race()


async def change(node: Node, caller: Connection, code: str, command: Command) -> Picture:
    """Carry out a command of a seated player, who follows the race from then on."""
    race = await node.core.desk.change(code, command)
    audience = caller.following.get(f"race:{code}")
    if isinstance(audience, Audience) and audience.table.race.version >= race.version:
        return audience.gallery.race()
    return await seated(node, caller, race)


async def finished(node: Node, code: str) -> Table:
    """The table for a request that needs its race to be over, which it may only just be."""
    room = await node.core.rooms.current(code)
    if room.table.running:
        await node.core.desk.catch_up(code)
        room = await node.core.rooms.current(code)
    return room.table


async def create(node: Node, caller: Connection, request: ask.Create) -> Picture:
    return await seated(node, caller, await node.core.lobbies.create(caller.player, request))


async def join(node: Node, caller: Connection, request: ask.Join) -> Picture:
    return await seated(node, caller, await node.core.lobbies.join(caller.player, request.race))


async def rematch(node: Node, caller: Connection, request: ask.Rematch) -> Picture:
    return await seated(node, caller, await node.core.lobbies.rematch(caller.player, request.race))


async def replay(node: Node, caller: Connection, request: ask.Replay) -> Picture:
    return await seated(node, caller, await node.core.lobbies.replay(caller.player, request))


async def ready(node: Node, caller: Connection, request: ask.Ready) -> Picture:
    player, wanted = caller.player.id, request.ready
    return await change(
        node, caller, request.race, lambda race, now: lobby.set_ready(race, player, wanted, now)
    )


async def start(node: Node, caller: Connection, request: ask.Start) -> Picture:
    host = caller.player.id
    return await change(node, caller, request.race, lambda race, now: lobby.start(race, host, now))


async def add_bot(node: Node, caller: Connection, request: ask.AddBot) -> Picture:
    host, bot = caller.player.id, house_bot(request.strength)
    return await change(
        node, caller, request.race, lambda race, now: lobby.add_bot(race, host, bot, now)
    )


async def remove_player(node: Node, caller: Connection, request: ask.RemovePlayer) -> Picture:
    host, other = caller.player.id, request.player
    return await change(
        node, caller, request.race, lambda race, now: lobby.remove(race, host, other, now)
    )


async def leave(node: Node, caller: Connection, request: ask.Leave) -> Picture:
    """A player who leaves a race that has begun keeps their place in it, and sees it out."""
    core, code, player = node.core, request.race, caller.player.id
    race = await core.desk.change(code, lambda race, now: lobby.leave(race, player, now))
    room = await core.rooms.open(code)
    await core.referee.leave(room, player)
    if not race.entrant(player):
        caller.unfollow(f"race:{code}")
    elif race.dealt and not any(room.table.is_playing(other.id) for other in race.entrants):
        # Closing it now lets the reply carry the result.
        await core.desk.catch_up(code)
        await room.confirm(player)
    return Picture(race_of(room.table, core.store.clock.moment()))


def play_at_once(node: Node, caller: Connection, request: ask.Play) -> bool:
    """The usual move: one that the cached seat accepts. Any other is left to `play`."""
    audience = caller.following.get("race:" + request.race)
    if not isinstance(audience, Audience):
        return False
    table = audience.table
    try:
        step = table.attempt(caller.player_id, request.seq, request.move)
    except Refusal:
        return False
    if step is None:
        return False
    line, game = step

    def then(stored: bool | Exception) -> None:
        if isinstance(stored, Exception):
            node.requests.refuse(caller, stored, request.id)
        elif stored:
            caller.answered(reply_frame(own_board_json(table, table.seats[line.seat]), request.id))
        else:
            node.requests.handle(caller, request)

    node.core.referee.store(audience.room, line, game, caller, then)
    return True


async def play(node: Node, caller: Connection, request: ask.Play) -> Board:
    player = caller.player.id
    audience = caller.following.get("race:" + request.race)
    if isinstance(audience, Audience):
        room = audience.room
    else:
        room = await node.core.rooms.open(request.race)
    seat = await node.core.referee.play(room, player, request.seq, request.move, caller)
    if audience is None:
        node.audiences.of(await node.core.rooms.open(request.race), caller)
    return board_of(room.table, seat, "own")


async def record(node: Node, caller: Connection, request: ask.GetRecord) -> Record:
    return record_of(await finished(node, request.race), node.core.store.clock.now())
