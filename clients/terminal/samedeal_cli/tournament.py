"""`samedeal tournament`: create, run, follow and export a tournament."""

from collections.abc import Callable
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from samedeal.link import socket_url
from samedeal_cli.identity import DEFAULT_SERVER, Server, session, split_link
from samedeal_cli.running import fail, plain, run
from samedeal_protocol.events.tournaments import FormatName, Tournament, Tournaments
from samedeal_protocol.games import ModeName, Undo
from samedeal_protocol.requests import tournaments as ask
from samedeal_protocol.settings import DealKind, Strength, Watch
from samedeal_protocol.wire import Request

commands = typer.Typer(help="Create, run, follow and export a tournament.", no_args_is_help=True)

Link = Annotated[str, typer.Argument(metavar="CODE", help="The tournament's code or link.")]


def _seconds(help: str) -> Any:
    return typer.Option(metavar="SECONDS", help=help)


@commands.command()
def create(
    name: Annotated[str, typer.Argument(help="What the tournament is called.")],
    format: Annotated[FormatName, typer.Option(help="How it is decided.")] = "swiss",
    mode: Annotated[ModeName, typer.Option(help="The game.")] = "vegas-3",
    rounds: Annotated[int | None, typer.Option(help="For a series or a Swiss; 5 if unset.")] = None,
    pause: Annotated[float | None, _seconds("Between rounds; 30 if unset.")] = None,
    starts_at: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Start by itself: `19:30`, or `2031-05-09T19:30`."),
    ] = None,
    seats: Annotated[int | None, typer.Option(help="How many may enter; 500 if unset.")] = None,
    deal: Annotated[DealKind | None, typer.Option(help="Winnable if unset.")] = None,
    time_limit: Annotated[float | None, _seconds("For each race.")] = None,
    idle_limit: Annotated[float | None, _seconds("Ends a race in which nobody moves.")] = None,
    countdown: Annotated[float | None, _seconds("Before each race.")] = None,
    undo: Annotated[Undo | None, typer.Option(help="Safe if unset.")] = None,
    watch: Annotated[Watch | None, typer.Option(help="What spectators see; fog if unset.")] = None,
    listed: Annotated[bool, typer.Option("--listed", help="Put it on the public list.")] = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Open a tournament with you as its organiser, and print its links."""
    if format == "knockout" and rounds is not None:
        fail("--rounds: a knockout has as many rounds as its field needs", 2)
    chosen = {
        "rounds": rounds,
        "pause": pause,
        "starts_at": None if starts_at is None else read_time(starts_at, datetime.now()),
        "seats": seats,
        "deal": deal,
        "time_limit": time_limit,
        "idle_limit": idle_limit,
        "countdown": countdown,
        "undo": undo,
        "watch": watch,
    }
    fields: dict[str, Any] = {key: value for key, value in chosen.items() if value is not None}

    async def open_it() -> None:
        async with session(server) as client:
            request = ask.CreateTournament(
                name=name, format=format, mode=mode, listed=listed, **fields
            )
            made = await client.ask(request, Tournament, repeatable=False)
            site = client.welcome.public_url or _site(server)
        link = plain(f"{site}/t/{made.tournament}")
        typer.echo(f"{plain(made.name)} is open. Its code is {plain(made.tournament)}.")
        typer.echo(f"  To enter or watch  {link}")
        typer.echo(f"  For a projector    {link}/projector")
        typer.echo("Keep these two to yourself. The first is not shown again.")
        typer.echo(f"  To organise        {link}#organiser={plain(made.recovery_key or '')}")
        typer.echo(f"  For a caster       {link}#key={plain(made.caster_key or '')}")

    run(open_it())


@commands.command("list")
def listing(server: Server = DEFAULT_SERVER) -> None:
    """List your tournaments and the public ones."""
    from samedeal_cli.standings import show_lists

    async def fetch() -> Tournaments:
        async with session(server) as client:
            return await client.ask(ask.ListTournaments(), Tournaments)

    show_lists(run(fetch()))


@commands.command()
def follow(code: Link, server: Server = DEFAULT_SERVER) -> None:
    """Show the standings as they change, until the tournament ends."""
    from rich.console import Console

    from samedeal_cli.standings import print_standings, redraw_standings

    async def watch() -> None:
        if (console := Console()).is_terminal:
            async with session(server) as client:
                await redraw_standings(client, code, console)
        async with session(server, whole_field=True) as client:
            await print_standings(client, code, console)

    server, code = _locate(code, server)
    run(watch())


@commands.command()
def export(
    code: Link,
    format: Annotated[
        Literal["csv", "json"] | None,
        typer.Option(help="By default the file's ending, or else CSV."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, in place of standard output.")
    ] = None,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Write the standings as CSV or JSON."""
    from samedeal_server.tournaments.rules.export import as_csv, as_json

    tournament = _send(code, server, ask.WatchTournament, whole_field=True)
    named_json = output is not None and output.suffix.lower() == ".json"
    as_file = as_json if format == "json" or (format is None and named_json) else as_csv
    if output is None:
        typer.echo(as_file(tournament), nl=False)
        return
    try:
        output.write_bytes(as_file(tournament))
    except OSError as error:
        fail(f"cannot write {output}: {error.strerror}")


@commands.command()
def bots(
    code: Link,
    count: Annotated[int, typer.Option(help="How many.")] = 1,
    strength: Annotated[Strength, typer.Option(help="How well they play.")] = "medium",
    server: Server = DEFAULT_SERVER,
) -> None:
    """Enter house bots, to rehearse."""
    _report(_send(code, server, ask.AddTournamentBots, count=count, strength=strength))


def _order(request: Callable[..., Request]) -> Callable[..., None]:
    def command(code: Link, server: Server = DEFAULT_SERVER) -> None:
        _report(_send(code, server, request))

    return command


commands.command("start", help="Start it now.")(_order(ask.StartTournament))
commands.command("hold", help="Keep the next round from starting.")(_order(ask.HoldTournament))
commands.command("resume", help="Let the next round start.")(_order(ask.ResumeTournament))
commands.command("end", help="End it early, at the present scores.")(_order(ask.EndTournament))
commands.command("cancel", help="Call it off, with no winner.")(_order(ask.CancelTournament))


def read_time(text: str, now: datetime) -> int:
    """Unix milliseconds. A time alone is its next coming, and one without a zone is local."""
    try:
        if ":" in text[:3]:
            clock = time.fromisoformat(text if text[2] == ":" else f"0{text}")
            at = datetime.combine(now.astimezone(clock.tzinfo).date(), clock)
            at += timedelta(days=at.timestamp() <= now.timestamp())
        else:
            at = datetime.fromisoformat(text)
        return round(at.timestamp() * 1000)
    except (ValueError, IndexError, OverflowError):
        fail(f"--starts-at: write a time like 19:30 or 2031-05-09T19:30, not {text!r}", 2)


def _locate(link: str, server: str) -> tuple[str, str]:
    server, code, kind = split_link(link, server)
    if kind == "r":
        fail("that is the link of a race, not of a tournament", 2)
    return server, code


def _send(
    link: str,
    server: str,
    request: Callable[..., Request],
    *,
    whole_field: bool = False,
    **fields: object,
) -> Tournament:
    server, code = _locate(link, server)

    async def send() -> Tournament:
        async with session(server, whole_field=whole_field) as client:
            return await client.ask(
                request(tournament=code, **fields), Tournament, repeatable=False
            )

    return run(send())


def _report(tournament: Tournament) -> None:
    from samedeal_cli.standings import headline

    typer.echo(headline(tournament))


def _site(server: str) -> str:
    return "http" + socket_url(server).removeprefix("ws").removesuffix("/ws")


def register(app: typer.Typer) -> None:
    app.add_typer(commands, name="tournament")
