"""What every feature is built on."""

from samedeal_server.config import Config
from samedeal_server.runtime.background import Background
from samedeal_server.runtime.once import BuiltOnce
from samedeal_server.runtime.scheduler import Scheduler
from samedeal_server.store.news import News
from samedeal_server.store.store import Store


class Runtime:
    def __init__(self, store: Store, config: Config) -> None:
        self.store, self.config = store, config
        self.background = Background()
        self.built = BuiltOnce()
        self.news = News(store)
        self.scheduler = Scheduler(store, self.news, self.background)
