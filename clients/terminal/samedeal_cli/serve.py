"""`samedeal serve`: one node."""

import asyncio
import gc
import os
import signal
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import ValidationError

from samedeal_cli.flags import count
from samedeal_cli.running import fail, run, warn
from samedeal_protocol.wire import explain
from samedeal_server.config import Config, misspelt
from samedeal_server.store.errors import CannotStart
from samedeal_web import SITE

if TYPE_CHECKING:
    from samedeal_server.serving import Running


def serve(
    host: Annotated[
        str | None, typer.Option(help="Address to listen on. Default: 127.0.0.1.")
    ] = None,
    port: Annotated[int | None, count("Port to listen on. Default: 8000.", least=0)] = None,
    data_dir: Annotated[
        Path | None,
        typer.Option(help="Where its own Redis keeps files. Default: your data folder."),
    ] = None,
    redis: Annotated[
        str | None, typer.Option(metavar="URL", help="Use this Redis instead of starting one.")
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Open it to the local network, and print a QR code.")
    ] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address to use in shared links.")
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Lift the limits, for load tests.")
    ] = False,
) -> None:
    """Run a server. Each flag is also `SAMEDEAL_<FLAG>` in the environment."""
    from samedeal_server.runtime.logs import configure_logs

    config = read_config(
        host=host,
        port=port,
        data_dir=data_dir,
        redis=redis,
        lan=lan or None,
        public_url=public_url,
        no_rate_limits=no_rate_limits or None,
    )
    configure_logs(config)
    try:
        run(_serve(config))
    except CannotStart as reason:
        fail(str(reason))


def read_config(**flags: Any) -> Config:
    """Flags that were given, over the environment, over the defaults."""
    for doubt in misspelt(os.environ):
        warn(doubt)
    try:
        return Config(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fail(explain(error), 2)


async def _serve(config: Config) -> None:
    """A signal cancels the start-up or the wait, and the node then stops in good order."""
    # Not at the top, since `admin` imports this module for its settings and needs no node.
    from samedeal_server.serving import serving

    loop, task = asyncio.get_running_loop(), asyncio.current_task()

    def stop() -> None:
        if task and not task.cancelling():
            task.cancel()

    for number in signal.SIGINT, signal.SIGTERM:
        loop.add_signal_handler(number, stop)
    # Redis ignores a hang-up, and would outlive a closed terminal. Under `nohup` the node does too.
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        loop.add_signal_handler(signal.SIGHUP, stop)
    try:
        async with serving(config, SITE, typer.echo) as running:
            # What start-up made lives for good, and need not be walked at each collection.
            gc.collect()
            gc.freeze()
            # A collection stalls every player on the node. So the young ones are kept small, and
            # the full one rare, since moves leave no cycles.
            gc.set_threshold(700, 1, 3000)
            _announce(config, running)
            with suppress(asyncio.CancelledError):
                await asyncio.Future()
    except asyncio.CancelledError:
        return
    typer.echo("Stopped.")


def _announce(config: Config, running: "Running") -> None:
    typer.echo(f"Same Deal is at {running.url}")
    if shared := running.node.net.public_url:
        typer.echo(f"Others can reach it at {shared}")
        if config.lan:
            import segno

            segno.make(shared, micro=False).terminal(compact=True, border=2)
    elif config.lan:
        typer.echo("This machine has no network address, so only it can connect.")
    if not config.redis:
        typer.echo(f"Its data is in {config.data_dir}")
    typer.echo("Ctrl-C stops it.")


def register(app: typer.Typer) -> None:
    app.command()(serve)
