"""Starting and stopping a node."""

import asyncio
import errno
import os
import resource
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from samedeal_server.app import App
from samedeal_server.config import Config, is_loopback
from samedeal_server.node import Node
from samedeal_server.store.embedded import EmbeddedStore
from samedeal_server.store.errors import CannotStart
from samedeal_server.store.format import open_store, raise_format

EVERYWHERE = ("0.0.0.0", "::", "")
BACKLOG = 4096


@dataclass(frozen=True)
class Running:
    node: Node
    url: str
    """Where to open it from this machine."""


@asynccontextmanager
async def serving(
    config: Config, site: Path | None = None, say: Callable[[str], object] = print
) -> AsyncIterator[Running]:
    """Run a node for the length of a block. `site` is the folder of the web client."""
    _allow_many_sockets()
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_bind(config))
        embedded = None
        if not (url := config.redis):
            embedded = EmbeddedStore(config.data_dir, say)
            await embedded.start()
            stack.push_async_callback(embedded.stop)
            url = embedded.url
        app = App(await open_store(url), config)
        stack.push_async_callback(app.stop)
        await raise_format(app.store)
        if embedded:
            app.runtime.background.spawn(embedded.supervise())

        public_url, port = config.public_url, listener.getsockname()[1]
        if config.lan and not public_url:
            public_url = _shared_url(config.listen_host, port)
        node = Node(app, site, public_url)
        await app.start()
        app.runtime.background.spawn(app.backups.run(url))

        loop = asyncio.get_running_loop()
        server = await loop.create_server(node.net.accept, sock=listener, backlog=BACKLOG)
        stack.push_async_callback(node.drain)
        stack.callback(server.close)
        host = config.listen_host
        yield Running(node, _url("127.0.0.1" if host in EVERYWHERE else host, port))


def _bind(config: Config) -> socket.socket:
    """Comes first, so that a busy port is found before anything is started."""
    host, port = config.listen_host, config.port
    try:
        family, kind, _, _, address = socket.getaddrinfo(
            "127.0.0.1" if host == "localhost" else host or None,
            port,
            type=socket.SOCK_STREAM,
            flags=socket.AI_PASSIVE,
        )[0]
        listener = socket.socket(family, kind)
    except (OSError, UnicodeError):
        raise CannotStart(f"cannot listen on {host}: no such address") from None
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(BACKLOG)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise CannotStart(f"port {port} is in use; choose another with --port") from None
        reason = os.strerror(error.errno or 0).lower()
        raise CannotStart(f"cannot listen on {host} port {port}: {reason}") from None
    return listener


def _shared_url(host: str, port: int) -> str | None:
    """Where others on the network reach this node, if they can."""
    if host in EVERYWHERE:
        host = lan_address() or "localhost"
    return None if is_loopback(host) else _url(host, port)


def lan_address() -> str | None:
    """Connecting a datagram socket sends nothing. It only asks which address would be used."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10240):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
