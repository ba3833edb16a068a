"""The ladder's requests and pushes."""

from samedeal_server.ladder.api import results
from samedeal_server.ladder.api.requests import LadderRequests
from samedeal_server.ladder.feature import LadderFeature
from samedeal_server.net.net import Net
from samedeal_server.races.api.following import RaceFollowing


def expose(net: Net, ladder: LadderFeature, following: RaceFollowing) -> None:
    LadderRequests(net, ladder, following)
    results.expose(net, ladder.leaderboards)
