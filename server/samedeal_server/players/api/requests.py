"""Saying hello, and changing one's name."""

from functools import partial

from samedeal_protocol import VERSION
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player, PlayerChanged, Pong, Welcome
from samedeal_protocol.requests.players import Hello, Ping, Rename
from samedeal_server.config import is_loopback
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Node


def install(node: Node) -> None:
    node.requests.on(Hello, partial(hello, node))
    node.requests.on(Rename, partial(rename, node))
    node.requests.on(Ping, partial(ping, node))


async def hello(node: Node, caller: Connection, request: Hello) -> Welcome:
    core = node.core
    if caller.greeted:
        raise Refusal(ErrorCode.WRONG_PHASE, "this connection has already said hello")
    if request.protocol not in (None, VERSION):
        raise Refusal(ErrorCode.BAD_MESSAGE, f"protocol: this server speaks version {VERSION}")
    races: list[str] = []
    total = 0
    if (token := request.token) is None:
        node.limits.guests.spend(caller.address)
        player, token = await core.accounts.new_guest(request.name, request.bot)
    else:
        known, _, races = await core.accounts.sign_in(token)
        player = Player(id=known.id, name=request.name or known.name, bot=known.bot or request.bot)
        if player != known:
            await core.accounts.update(player)
        total = await core.totals.of(player.id)
        caller.afterwards(lambda: core.background.spawn(_welcome_back(node, caller)))
    caller.player, caller.seats = player, tuple(races)
    node.roster.add(caller)
    return Welcome(
        player=player,
        token=token,
        now=core.store.clock.unix(),
        races=races,
        total=total,
        public_url=node.public_url,
        local_only=node.public_url is None and is_loopback(node.config.listen_host),
    )


async def _welcome_back(node: Node, caller: Connection) -> None:
    for greet in node.on_hello:
        await greet(caller)


async def rename(node: Node, caller: Connection, request: Rename) -> PlayerChanged:
    player = caller.player.model_copy(update={"name": request.name})
    await node.core.accounts.update(player)
    caller.player = player
    return PlayerChanged(player=player)


async def ping(node: Node, caller: Connection, request: Ping) -> Pong:
    return Pong(now=node.core.store.clock.unix())
