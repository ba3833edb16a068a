"""The parts of this feature, built together."""

from samedeal_server.deals.commands import Deals
from samedeal_server.ladder.commands.leaderboards import Leaderboards
from samedeal_server.ladder.commands.quick_match import QuickMatch
from samedeal_server.ladder.commands.results import Results
from samedeal_server.races.feature import RaceFeature
from samedeal_server.runtime.runtime import Runtime


class LadderFeature:
    def __init__(self, runtime: Runtime, deals: Deals, races: RaceFeature) -> None:
        self.quick_match = QuickMatch(runtime, deals, races)
        self.leaderboards = Leaderboards(runtime.store)
        self.results = Results(runtime.store)
