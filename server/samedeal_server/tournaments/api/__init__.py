"""A tournament's requests, downloads and pushes."""

from samedeal_server.net.dispatch import Subject
from samedeal_server.net.net import Net
from samedeal_server.players.api.presence import Presence
from samedeal_server.races.api.following import RaceFollowing
from samedeal_server.tournaments.api import downloads, results
from samedeal_server.tournaments.api.feed import TournamentFeed
from samedeal_server.tournaments.api.following import TournamentFollowing
from samedeal_server.tournaments.api.requests import TournamentRequests
from samedeal_server.tournaments.feature import TournamentFeature
from samedeal_server.tournaments.store import ENTERED


def expose(
    net: Net, tournaments: TournamentFeature, presence: Presence, races: RaceFollowing
) -> None:
    following = TournamentFollowing(net.runtime, tournaments.cache, presence, races)
    presence.on_return.append(following.add_to_welcome)
    net.runtime.news.listen(ENTERED, following.hear_entry)
    net.requests.subjects.append(Subject("tournament", TournamentFeed, following.traits))
    TournamentRequests(net, tournaments, following)
    downloads.expose(net, tournaments.cache)
    results.expose(net, tournaments.cache)
