"""Leaderboards and players' pages over HTTP."""

from samedeal_protocol.events.ladder import Leaderboard, Profile
from samedeal_protocol.requests.ladder import GetLeaderboard, GetProfile
from samedeal_protocol.resources import LEADERBOARD, PLAYER
from samedeal_server.ladder.commands.leaderboards import Leaderboards
from samedeal_server.ladder.commands.profiles import profile_of
from samedeal_server.net.http_results import Charge
from samedeal_server.net.net import Net

ROW_COST, PROFILE_COST = 1000, 60_000
"""Reading each takes about as long as making so many bytes of a replay."""
SEAT_COST = 200
"""A past race is read whole, with all its entrants."""


def expose(net: Net, leaderboards: Leaderboards) -> None:
    async def leaderboard(request: GetLeaderboard, charge: Charge) -> Leaderboard:
        page = await leaderboards.page(request, "")
        charge(ROW_COST * len(page.rows))
        return page

    async def player(request: GetProfile, charge: Charge) -> Profile:
        profile = await profile_of(net.runtime.store, request.player or "", request.races)
        charge(PROFILE_COST + SEAT_COST * sum(race.players for race in profile.races))
        return profile

    net.results.on(LEADERBOARD, leaderboard)
    net.results.on(PLAYER, player)
