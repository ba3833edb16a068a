"""The parts of this feature, built together."""

from samedeal_server.challenges.commands.attempts import Attempts
from samedeal_server.challenges.commands.cache import ChallengeCache
from samedeal_server.challenges.commands.closing import ChallengeCloser
from samedeal_server.challenges.commands.daily import DailyDeals
from samedeal_server.challenges.commands.making import Making
from samedeal_server.challenges.commands.news import ChallengeLists
from samedeal_server.challenges.commands.pictures import ChallengePictures
from samedeal_server.deals.commands import Deals
from samedeal_server.races.feature import RaceFeature
from samedeal_server.runtime.runtime import Runtime


class ChallengeFeature:
    def __init__(self, runtime: Runtime, deals: Deals, races: RaceFeature) -> None:
        self.cache = ChallengeCache(runtime)
        self.daily = DailyDeals(runtime, deals)
        self.making = Making(runtime, deals, races)
        self.attempts = Attempts(runtime.store, races, self.daily)
        self.closing = ChallengeCloser(runtime, races.writer)
        self.pictures = ChallengePictures(runtime.store)
        self.lists = ChallengeLists(runtime.store, self.daily)
