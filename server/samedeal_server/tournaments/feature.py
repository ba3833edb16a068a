"""The parts of this feature, built together."""

from samedeal_server.challenges.feature import ChallengeFeature
from samedeal_server.deals.commands import Deals
from samedeal_server.races.feature import RaceFeature
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.tournaments.commands.actions import TournamentActions
from samedeal_server.tournaments.commands.arenas import Arenas
from samedeal_server.tournaments.commands.cache import TournamentCache
from samedeal_server.tournaments.commands.casting import Casting
from samedeal_server.tournaments.commands.dealer import Dealer
from samedeal_server.tournaments.commands.leagues import Leagues
from samedeal_server.tournaments.commands.rounds import Rounds
from samedeal_server.tournaments.commands.schedule import ArenaSchedule
from samedeal_server.tournaments.commands.timer import Step, TournamentTimer
from samedeal_server.tournaments.commands.writer import TournamentWriter
from samedeal_server.tournaments.rules.formats import PAIRED


class TournamentFeature:
    def __init__(
        self, runtime: Runtime, deals: Deals, races: RaceFeature, challenges: ChallengeFeature
    ) -> None:
        store = runtime.store
        self.cache = TournamentCache(runtime, races.cache)
        self.writer = writer = TournamentWriter(runtime)
        self.actions = TournamentActions(runtime, races, writer)
        self.casting = Casting(runtime, races, writer, self.cache)
        self.dealer = dealer = Dealer(store, deals.reserves, races)
        self.rounds = Rounds(runtime, writer, dealer)
        self.leagues = Leagues(store, writer, dealer, challenges.attempts)
        self.schedule = ArenaSchedule(runtime, writer)
        steps: dict[str, Step] = {
            **dict.fromkeys(PAIRED, self.rounds.carry_on),
            "league": self.leagues.carry_on,
            "arena": Arenas(store, writer, dealer).carry_on,
        }
        self.timer = TournamentTimer(store, races.writer, writer, dealer, steps)
