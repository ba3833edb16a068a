"""Saying hello, and reaching a player's connections."""

from samedeal_server.net.net import Net
from samedeal_server.players.api.presence import Presence
from samedeal_server.players.api.requests import PlayerRequests
from samedeal_server.players.api.tokens import TokenRequests
from samedeal_server.players.commands import Accounts


def expose(net: Net, accounts: Accounts) -> Presence:
    presence = Presence(net.runtime)
    net.after_close.append(presence.remove)
    net.runtime.background.every(0.5, presence.catch_up)
    PlayerRequests(net, accounts, presence)
    TokenRequests(net, accounts)
    return presence
