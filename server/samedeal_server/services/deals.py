"""Where the server's own deals come from."""

from samedeal_protocol.errors import ErrorCode, Refusal
from samedeal_protocol.games import ModeName
from samedeal_protocol.settings import DealKind
from samedeal_protocol.shuffle import new_seed
from samedeal_server.config import Config
from samedeal_server.races.state import Deal
from samedeal_server.services.background import Background
from samedeal_server.store.store import Store


class Deals:
    def __init__(self, store: Store, background: Background, config: Config) -> None:
        self._store, self._background, self._config = store, background, config

    async def draw(self, mode: ModeName, kind: DealKind) -> Deal:
        """A secret deal that nobody else will be given."""
        if kind == "winnable":
            raise Refusal(
                ErrorCode.NOT_ALLOWED,
                f'this server cannot prove a {mode} deal winnable; ask for "deal": "any"',
            )
        return Deal.from_seed(new_seed(), "server")
