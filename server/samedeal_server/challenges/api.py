"""The request for the daily deal."""

from samedeal_protocol.requests.solving import PlayDaily
from samedeal_server.challenges.commands import DailyDeals
from samedeal_server.net.connection import Connection
from samedeal_server.net.net import Net
from samedeal_server.net.picture import Picture
from samedeal_server.races.api.following import RaceFollowing


def expose(net: Net, daily: DailyDeals, following: RaceFollowing) -> None:
    async def play_daily(caller: Connection, request: PlayDaily) -> Picture:
        return await following.seated(caller, await daily.play(caller.player, request))

    net.requests.on(PlayDaily, play_daily)
