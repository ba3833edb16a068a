"""The services that every feature stands on, wired together."""

from functools import partial

from samedeal_server.config import Config
from samedeal_server.deals.commands import Deals
from samedeal_server.players.commands import Accounts
from samedeal_server.races.commands import house_bots
from samedeal_server.races.commands import writer as desk
from samedeal_server.races.commands.cache import Rooms
from samedeal_server.races.commands.listings import Listings
from samedeal_server.races.commands.lobbies import Lobbies
from samedeal_server.races.commands.moves import Referee
from samedeal_server.races.commands.seating import track_seats
from samedeal_server.races.commands.totals import Totals
from samedeal_server.races.store.moves import MoveWriter
from samedeal_server.runtime.background import Background
from samedeal_server.runtime.scheduler import Scheduler
from samedeal_server.store.news import News
from samedeal_server.store.store import Store


class Core:
    def __init__(self, store: Store, config: Config) -> None:
        self.store, self.config = store, config
        self.background = Background()
        self.news = News(store)
        self.scheduler = Scheduler(store, self.news, self.background)
        self.rooms = Rooms(store, self.news, self.background)
        self.desk = desk.Desk(store, self.rooms, self.background, config)
        self._writer = MoveWriter(store)
        self.referee = Referee(self._writer)
        self.deals = Deals(store, self.background, config)
        self.accounts = Accounts(store, self.desk, config)
        self.lobbies = Lobbies(store, self.desk, self.deals, config)
        self.totals = Totals(store)
        self.listings = Listings(store, self.rooms)
        bots = house_bots.HouseBots(store, self.rooms, self.referee)

        self.desk.effects += (
            partial(track_seats, config.record_life),
            self.totals.keep_count,
            self.listings.keep_listed,
            bots.wake,
        )
        self.scheduler.handlers[desk.DUE_KIND] = self.desk.on_due
        self.scheduler.handlers[house_bots.DUE_KIND] = bots.on_due

    @property
    def healthy(self) -> bool:
        return self.store.fault is None and self.news.live.is_set()

    def start(self) -> None:
        for job in self.news.run(), self.scheduler.run(), self._writer.run():
            self.background.spawn(job)
        self.background.every(0.5, self.rooms.sweep)
        self.deals.start()

    async def stop(self) -> None:
        await self.background.stop()
        await self.store.close()
