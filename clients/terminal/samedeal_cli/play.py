"""`samedeal play` and `samedeal watch`."""

import math
import sys
from typing import Annotated, cast

import typer
from pydantic import ValidationError

from samedeal import RaceOptions
from samedeal_cli.identity import DEFAULT_SERVER, Server, session, site_in, split_link
from samedeal_cli.running import fail, run
from samedeal_cli.times import read_length
from samedeal_protocol.games import ModeName, Undo
from samedeal_protocol.requests.races import Create
from samedeal_protocol.settings import DealKind
from samedeal_protocol.wire import explain

Link = Annotated[
    str | None,
    typer.Argument(
        metavar="[CODE OR LINK]",
        help="A race, a challenge, a tournament, or just a server's address.",
    ),
]


def play(
    link: Link = None,
    server: Server = DEFAULT_SERVER,
    name: Annotated[str | None, typer.Option(help="Your name, from now on.")] = None,
    mode: Annotated[ModeName, typer.Option(help="The game that is chosen at first.")] = "aces-up",
    deal: Annotated[
        DealKind | None, typer.Option(help="For the games that you open. Playable is the easiest.")
    ] = None,
    undo: Annotated[Undo | None, typer.Option(help="For the games that you open.")] = None,
    time_limit: Annotated[
        str | None, typer.Option(metavar="LENGTH", help="For the games that you open, like `5m`.")
    ] = None,
    seed: Annotated[str | None, typer.Option(help="Deal those games from this seed.")] = None,
    deck: Annotated[
        str | None, typer.Option(help="Or from these 52 cards, written as for `solve`.")
    ] = None,
    running_total: Annotated[
        bool, typer.Option(help="Keep a total over solo Vegas games. Off sets it to 0.")
    ] = True,
) -> None:
    """Play in this terminal: solo, against friends or bots, or in a tournament."""
    limit = read_length(time_limit, "--time-limit")
    given = {"deal": deal, "undo": undo, "time_limit": limit, "seed": seed, "deck": deck}
    options = cast(RaceOptions, {key: value for key, value in given.items() if value is not None})
    options["running_total"] = running_total
    try:
        Create(mode=mode, **options)
    except ValidationError as error:
        fail(explain(error), 2)
    run(_visit(link, server, name, mode, options, watching=False))


def watch(link: Link = None, server: Server = DEFAULT_SERVER) -> None:
    """Watch a race, a challenge or a tournament in this terminal, or choose a live race."""
    run(_visit(link, server, None, "aces-up", {}, watching=True))


async def _visit(
    link: str | None,
    server: str,
    name: str | None,
    mode: ModeName,
    options: RaceOptions,
    *,
    watching: bool,
) -> None:
    """A link to another server, pasted inside the client, starts the client again there."""
    # Textual draws on standard error.
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        fail("this needs a terminal; a program can play with `samedeal bot` or the SDK", 2)
    from samedeal_cli.tui.app import SameDeal

    while True:
        server = split_link(link or "", server)[0]
        if site := site_in(link or ""):
            server, link = site, None
        async with session(server, name, patience=math.inf) as client:
            app = SameDeal(client, server, mode, options, link=link, watching=watching)
            elsewhere = await app.run_async()
            if app.failure:
                raise app.failure
        if not elsewhere:
            raise typer.Exit(app.return_code or 0)
        link, watching = elsewhere


def register(app: typer.Typer) -> None:
    app.command()(play)
    app.command()(watch)
