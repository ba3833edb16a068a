"""Nodes that serve different editions of the web client."""

import shutil
from contextlib import AsyncExitStack

from samedeal_server.config import Config
from samedeal_server.serving import serving
from samedeal_web import SITE
from tests.support.processes import QUIET, free_port
from tests.support.wire import eventually

MARK = 'document.documentElement.dataset.edition = "newer";\n'


def newer_client(folder):
    """A copy of the client that marks its page, and whose live list has another heading."""
    site = shutil.copytree(SITE, folder / "newer")
    (site / "main.js").write_text((SITE / "main.js").read_text("utf-8") + MARK, "utf-8")
    live = site / "pages/live/index.js"
    live.write_text(live.read_text("utf-8").replace("Live races", "Races now"), "utf-8")
    return site


class Restartable:
    """A node that comes back at the same address."""

    def __init__(self, redis_url):
        self._config = Config(port=free_port(), redis=redis_url, **QUIET)
        self._running = AsyncExitStack()

    async def start(self, site=SITE):
        await self.stop()
        running = await self._running.enter_async_context(serving(self._config, site))
        self.url, self.node = running.url, running.node
        await shared(self)
        return self

    async def stop(self):
        await self._running.aclose()


async def shared(node):
    """Wait until a node has put its edition in the store."""
    store, key = node.node.app.store, f"sd:client:{node.node.net.edition}"
    await eventually(lambda: store.call("EXISTS", key))
