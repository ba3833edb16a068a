"""Replacing a player's token, which signs their other devices out."""

from samedeal_protocol.events.players import Ok, Token
from samedeal_protocol.requests.players import NewToken, SignOutOthers
from samedeal_server.net.connection import Connection
from samedeal_server.net.limits import Allowance
from samedeal_server.net.net import Net
from samedeal_server.players.commands import Accounts
from samedeal_server.players.rules import digest

TOKENS_AN_HOUR = 20


class TokenRequests:
    def __init__(self, net: Net, accounts: Accounts) -> None:
        self._accounts = accounts
        self._issued: Allowance[str] = net.limits.allowance(
            TOKENS_AN_HOUR, 3600, "too many new tokens; try again in a few minutes"
        )
        net.requests.on(NewToken, self.issue)
        net.requests.on(SignOutOthers, self.sign_out_others)

    async def issue(self, caller: Connection, request: NewToken) -> Token:
        self._issued.spend(caller.player_id)
        return Token(token=await self._accounts.new_token(caller.player_id, caller.credential))

    async def sign_out_others(self, caller: Connection, request: SignOutOthers) -> Ok:
        kept = digest(request.keep)
        await self._accounts.require_own_token(caller.player_id, kept)
        # First, since the news may reach this node before the commit's answer does.
        caller.credential = kept
        await self._accounts.sign_out_others(caller.player_id, kept)
        return Ok()
