"""How an `admin` command reaches the store, and the options that they share."""

import signal
import threading
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from samedeal_cli.running import fail, run
from samedeal_protocol.errors import Refusal

if TYPE_CHECKING:
    from samedeal_server.app import App
    from samedeal_server.store.store import Store

T = TypeVar("T")

PATIENCE = 120
"""Seconds for one exchange with the store. The last step of a large restore is a single one."""

Redis = Annotated[
    str | None, typer.Option(metavar="URL", help="The nodes' Redis. Default: `SAMEDEAL_REDIS`.")
]
DataDir = Annotated[
    Path | None, typer.Option(help="A node's data folder, running or not. Default: as `serve`.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def with_app(redis: str | None, data_dir: Path | None, work: Callable[["App"], Awaitable[T]]) -> T:
    """The same commands and effects as a node has, with no timers running and no sockets."""
    from samedeal_cli.serve import read_config
    from samedeal_server.app import App

    async def session(store: "Store") -> T:
        app = App(store, config)
        try:
            await app.attach()
            return await work(app)
        finally:
            await app.runtime.background.stop()

    config = read_config()
    return with_store(redis, data_dir, session)


def with_store(
    redis: str | None,
    data_dir: Path | None,
    work: Callable[["Store"], Awaitable[T]],
    *,
    create: bool = False,
    afresh_if_damaged: bool = False,
) -> T:
    """A data folder whose node is stopped gets a Redis for the length of the work."""
    from redis.exceptions import RedisError

    from samedeal_cli.serve import read_config
    from samedeal_server.runtime.logs import configure_logs
    from samedeal_server.store.embedded import EmbeddedStore, require_data, running_in
    from samedeal_server.store.errors import CannotStart
    from samedeal_server.store.format import open_store

    if redis and data_dir:
        fail("give --redis or --data-dir, not both", 2)
    configure_logs(config := read_config(redis=redis, data_dir=data_dir))
    folder = config.data_dir

    async def session() -> T:
        async with AsyncExitStack() as stack:
            if not (url := (None if data_dir else config.redis) or running_in(folder)):
                if not create:
                    require_data(folder)
                embedded = EmbeddedStore(folder, partial(typer.echo, err=True))
                await embedded.start(afresh_if_damaged=afresh_if_damaged)
                stack.push_async_callback(embedded.stop)
                url = embedded.url
            store = await open_store(url)
            stack.push_async_callback(store.close)
            store.patience = PATIENCE
            return await work(store)

    try:
        return run_tidily(session())
    except Refusal as refusal:
        fail(refusal.message)
    except RedisError as error:
        fail(f"the store says: {error}")
    except (CannotStart, OSError) as error:
        fail(str(error) or "the store does not answer")


def run_tidily(work: Awaitable[T]) -> T:
    """A kill or a lost SSH session ends it as Ctrl-C does, leaving no Redis or half a restore."""
    import asyncio

    async def until_stopped() -> T:
        task = asyncio.ensure_future(work)
        may_listen = threading.current_thread() is threading.main_thread()
        for number in signal.SIGTERM, signal.SIGHUP:
            if may_listen and signal.getsignal(number) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(
                    number, lambda: task.cancelling() or task.cancel()
                )
        return await task

    try:
        return run(until_stopped())
    except asyncio.CancelledError:
        fail("stopped by a signal")
