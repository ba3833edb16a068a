"""Saying hello, and changing one's name."""

from samedeal_protocol import VERSION
from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.events.players import Player, PlayerChanged, Pong, Welcome
from samedeal_protocol.requests.players import Hello, Ping, Rename
from samedeal_server.config import is_loopback
from samedeal_server.net.connection import Connection
from samedeal_server.net.limits import Allowance
from samedeal_server.net.net import Net
from samedeal_server.players.api.presence import Presence
from samedeal_server.players.commands import Accounts
from samedeal_server.players.rules import digest


class PlayerRequests:
    def __init__(self, net: Net, accounts: Accounts, presence: Presence) -> None:
        self._net, self._accounts, self._presence = net, accounts, presence
        self._words = net.config.word_list
        self._clock = net.runtime.store.clock
        self._guests: Allowance[str] = net.limits.allowance(
            net.config.guests_per_hour,
            3600,
            "too many new guests from this address; try again in a minute",
        )
        net.requests.on(Hello, self.hello)
        net.requests.on(Rename, self.rename)
        net.requests.on(Ping, self.ping)

    async def hello(self, caller: Connection, request: Hello) -> Welcome:
        net, protocol = self._net, 1 if request.protocol is None else request.protocol
        if caller.player_id:
            raise Refusal(ErrorCode.WRONG_PHASE, "this connection has already said hello")
        if not 1 <= protocol <= VERSION:
            raise Refusal(
                ErrorCode.BAD_MESSAGE, f"protocol: this server speaks version 1 to {VERSION}"
            )
        sign_outs = self._presence.sign_outs
        if (token := request.token) is None:
            self._words.check(request.name)
            self._guests.spend(caller.address)
            player, token = await self._accounts.new_guest(request.name, request.bot)
        else:
            player = await self._sign_in(token, request)
        welcome = Welcome(
            player=player,
            token=token,
            now=0,
            races=[],
            protocol=protocol,
            public_url=net.public_url,
            local_only=net.public_url is None and is_loopback(net.config.listen_host),
            edition=net.edition,
        )
        for add_to in self._presence.on_return if request.token else ():
            welcome = await add_to(caller, welcome)
        caller.player, caller.protocol = player, protocol
        caller.excerpts = protocol > 1 and not request.whole_field
        caller.credential = digest(token)
        self._presence.add(caller)
        if self._presence.sign_outs != sign_outs:
            # The news may have been of this very token, and came before anyone was listed.
            self._presence.recheck_tokens(player.id)
        caller.afterwards(caller.socket.ping)
        return welcome.model_copy(update={"now": self._clock.unix()})

    async def rename(self, caller: Connection, request: Rename) -> PlayerChanged:
        self._words.check(request.name)
        caller.player = await self._accounts.rename(caller.player_id, request.name)
        return PlayerChanged(player=caller.player)

    async def ping(self, caller: Connection, request: Ping) -> Pong:
        return Pong(now=self._clock.unix())

    async def _sign_in(self, token: str, request: Hello) -> Player:
        """A name that was theirs before the list refused it does not lock a player out."""
        name = request.name
        refused = name is not None and self._words.refuses(name)
        if refused and (await self._accounts.sign_in(token)).name != name:
            self._words.check(name)
        return await self._accounts.sign_in(token, None if refused else name, request.bot)
