"""The parts of this feature, built together."""

from samedeal_server.challenges.feature import ChallengeFeature
from samedeal_server.deals.commands import Deals
from samedeal_server.ladder.commands.leaderboards import Leaderboards
from samedeal_server.ladder.commands.quick_match import QuickMatch
from samedeal_server.ladder.commands.recorded_runs import RecordedRuns
from samedeal_server.ladder.commands.results import Results
from samedeal_server.ladder.commands.verdicts import Verdicts
from samedeal_server.races.feature import RaceFeature
from samedeal_server.runtime.runtime import Runtime


class LadderFeature:
    def __init__(
        self, runtime: Runtime, deals: Deals, races: RaceFeature, challenges: ChallengeFeature
    ) -> None:
        fair_play = runtime.config.fair_play and not runtime.config.no_rate_limits
        self.recorded_runs = RecordedRuns(runtime.store, challenges.attempts, fair_play=fair_play)
        self.quick_match = QuickMatch(runtime, deals, races, self.recorded_runs)
        self.leaderboards = Leaderboards(runtime.store, fair_play=fair_play)
        self.results = Results(runtime.store, fair_play=fair_play)
        self.verdicts = Verdicts(runtime.store, self.results)
