"""The parts of this feature, built together."""

from samedeal_server.deals.commands import Deals
from samedeal_server.races.commands.cache import RaceCache
from samedeal_server.races.commands.experts import Experts
from samedeal_server.races.commands.house_bots import HouseBots
from samedeal_server.races.commands.listings import Listings
from samedeal_server.races.commands.lobbies import Lobbies
from samedeal_server.races.commands.moves import Moves
from samedeal_server.races.commands.offers import Offers
from samedeal_server.races.commands.records import Records
from samedeal_server.races.commands.rosters import Rosters
from samedeal_server.races.commands.totals import RunningTotals
from samedeal_server.races.commands.writer import RaceWriter
from samedeal_server.races.store.moves import MoveWriter
from samedeal_server.runtime.runtime import Runtime
from samedeal_server.runtime.workers import Workers


class RaceFeature:
    def __init__(self, runtime: Runtime, deals: Deals, solver: Workers) -> None:
        store = runtime.store
        self.cache = RaceCache(runtime)
        self.writer = RaceWriter(runtime, self.cache)
        self.move_writer = MoveWriter(store)
        self.totals = RunningTotals(store)
        self.moves = Moves(
            self.move_writer, lambda player: runtime.background.spawn(self.totals.spread(player))
        )
        self.offers = Offers(store, self.cache, self.writer)
        self.lobbies = Lobbies(store, self.cache, self.writer, self.offers, deals, runtime.config)
        self.listings = Listings(store, self.cache)
        self.bots = HouseBots(store, self.cache, self.moves, self.writer, Experts(runtime, solver))
        self.rosters = Rosters(store, self.cache, self.writer)
        self.records = Records(runtime, self.cache, self.writer)
