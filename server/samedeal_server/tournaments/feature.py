"""The parts of this feature, built together."""

from samedeal_server.deals.commands import Deals
from samedeal_server.ladder.commands.engagements import Engagements
from samedeal_server.races.feature import RaceFeature
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.tournaments.commands.actions import TournamentActions
from samedeal_server.tournaments.commands.cache import TournamentCache
from samedeal_server.tournaments.commands.rounds import Rounds
from samedeal_server.tournaments.commands.writer import TournamentWriter


class TournamentFeature:
    def __init__(self, runtime: Runtime, deals: Deals, races: RaceFeature) -> None:
        self.cache = TournamentCache(runtime, races.cache)
        self.writer = TournamentWriter(runtime)
        self.actions = TournamentActions(runtime, races, self.writer)
        engagements = Engagements(runtime.store, races.cache)
        self.rounds = Rounds(runtime, deals.reserves, races.writer, self.writer, engagements)
