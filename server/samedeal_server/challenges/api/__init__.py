"""A challenge's requests and pushes."""

from samedeal_server.challenges.api import results
from samedeal_server.challenges.api.feed import ChallengeFeed
from samedeal_server.challenges.api.requests import ChallengeRequests
from samedeal_server.challenges.feature import ChallengeFeature
from samedeal_server.net.dispatch import Subject
from samedeal_server.net.net import Net
from samedeal_server.races.api.following import RaceFollowing


def expose(net: Net, challenges: ChallengeFeature, following: RaceFollowing) -> None:
    requests = ChallengeRequests(net, challenges, following)
    net.requests.subjects.append(Subject("challenge", ChallengeFeed, requests.traits))
    following.prelude = requests.ghosts_beside
    results.expose(net, challenges)
