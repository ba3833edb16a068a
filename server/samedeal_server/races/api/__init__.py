"""A race's requests, downloads and pushes."""

from samedeal_server.net.dispatch import Subject
from samedeal_server.net.net import Net
from samedeal_server.players.api.presence import Presence
from samedeal_server.races.api import lines, results
from samedeal_server.races.api.feed import RaceFeed
from samedeal_server.races.api.following import RaceFollowing
from samedeal_server.races.api.playing import PlayingRequests
from samedeal_server.races.api.watching import WatchingRequests
from samedeal_server.races.feature import RaceFeature
from samedeal_server.races.store.offers import ROLL_CALL
from samedeal_server.races.store.seats import SEATED


def expose(net: Net, races: RaceFeature, presence: Presence) -> RaceFollowing:
    following = RaceFollowing(net.runtime, races, presence)
    presence.on_return.append(following.add_to_welcome)
    presence.on_news[SEATED] = following.summon_player
    presence.on_news[ROLL_CALL] = following.answer_roll_call
    presence.after_gap.append(following.summon_missing)
    net.requests.subjects.append(Subject("race", RaceFeed, following.traits))
    net.runtime.background.every(0.5, following.count_spectators)
    net.runtime.background.every(lines.EVERY, following.lines.check)
    net.runtime.background.every(lines.EVERY, following.lines.renew_roster)
    net.runtime.background.every(lines.EVERY, races.rosters.look_for_dead)
    PlayingRequests(net, races, following)
    WatchingRequests(net, races, following)
    results.expose(net, races.cache)
    return following
