"""`samedeal tournament`: create, run, follow and export a tournament."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from samedeal_cli import flags, tournament_control
from samedeal_cli.identity import DEFAULT_SERVER, Server, session, site_url
from samedeal_cli.running import fail, run
from samedeal_cli.times import read_length, read_time
from samedeal_cli.tournament_asking import Link, StartsAt, announce, link_to, locate, report, send
from samedeal_protocol.events.tournaments import FormatName, Tournament, Tournaments
from samedeal_protocol.games import ModeName, Undo
from samedeal_protocol.requests import tournaments as ask
from samedeal_protocol.settings import DealKind, Strength, Watch
from samedeal_protocol.wire import Request

commands = typer.Typer(help="Create, run, follow and export a tournament.", no_args_is_help=True)

ARENA_PAUSE = 5
"""Seconds in which to read a result, before the next race takes its place."""


def _length(help: str) -> Any:
    return typer.Option(metavar="LENGTH", help=help)


@commands.command()
def create(
    name: Annotated[str, typer.Argument(help="What the tournament is called.")],
    format: Annotated[FormatName, typer.Option(help="How it is decided.")] = "swiss",
    mode: Annotated[ModeName, typer.Option(help="The game.")] = "vegas-3",
    rounds: Annotated[
        int | None, flags.count("For a series, a Swiss or a league; 5 if unset.")
    ] = None,
    round_length: Annotated[
        str | None, _length("League: how long a round is open, like `3d`; 30 days at most.")
    ] = None,
    drop: Annotated[
        int | None,
        flags.count("League: how many of a player's worst rounds do not count.", least=0),
    ] = None,
    repeat: Annotated[
        bool, typer.Option("--repeat", help="League: season follows season.")
    ] = False,
    duration: Annotated[
        str | None, _length("Arena: how long it lasts, like `1h30m`; 12 h at most.")
    ] = None,
    pause: Annotated[
        str | None, _length("Between rounds. If unset 30 s, in a league 0, and in an arena 5 s.")
    ] = None,
    starts_at: StartsAt = None,
    approval: Annotated[bool, typer.Option("--approval", help="Approve each entry.")] = False,
    caster_delay: Annotated[
        str | None, _length("How far a caster is kept behind, like `2m`; 15 min at most.")
    ] = None,
    seats: Annotated[int | None, flags.count("How many may enter; 500 if unset.", least=2)] = None,
    deal: Annotated[
        DealKind | None, typer.Option(help="Winnable if unset. Playable is easier.")
    ] = None,
    time_limit: Annotated[str | None, _length("For each race.")] = None,
    idle_limit: Annotated[str | None, _length("Ends a race in which nobody moves.")] = None,
    countdown: Annotated[str | None, _length("Before each race.")] = None,
    undo: Annotated[Undo | None, typer.Option(help="Safe if unset.")] = None,
    watch: Annotated[Watch | None, typer.Option(help="What spectators see; fog if unset.")] = None,
    listed: Annotated[bool, typer.Option("--listed", help="Put it on the public list.")] = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Open a tournament with you as its organiser, and print its links."""
    if format == "knockout" and rounds is not None:
        fail("--rounds: a knockout has as many rounds as its field needs", 2)
    if format == "arena" and rounds is not None:
        fail("--rounds: an arena has no rounds, but a --duration", 2)
    if format == "arena" and pause is None:
        pause = str(ARENA_PAUSE)
    chosen = {
        "rounds": rounds,
        "round_length": read_length(round_length, "--round-length"),
        "drop": drop,
        "repeat": repeat or None,
        "duration": read_length(duration, "--duration"),
        "pause": read_length(pause, "--pause"),
        "approval": approval or None,
        "caster_delay": read_length(caster_delay, "--caster-delay"),
        "starts_at": None if starts_at is None else read_time(starts_at, datetime.now()),
        "seats": seats,
        "deal": deal,
        "time_limit": read_length(time_limit, "--time-limit"),
        "idle_limit": read_length(idle_limit, "--idle-limit"),
        "countdown": read_length(countdown, "--countdown"),
        "undo": undo,
        "watch": watch,
    }
    fields: dict[str, Any] = {key: value for key, value in chosen.items() if value is not None}
    _require_fit(format, fields)

    async def open_it() -> None:
        async with session(server) as client:
            request = ask.CreateTournament(
                name=name, format=format, mode=mode, listed=listed, **fields
            )
            made = await client.ask(request, Tournament, repeatable=False)
            announce(made, link_to(made.tournament, client, server))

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

    server, code = locate(code, server)
    run(watch())


@commands.command()
def export(
    code: Link,
    format: Annotated[
        Literal["csv", "json", "ics"] | None,
        typer.Option(help="By default the file's ending, or else CSV."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, in place of standard output.")
    ] = None,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Write the standings as CSV or JSON, or the start and the deadlines as a calendar."""
    from samedeal_server.tournaments.rules.export import as_csv, as_json

    tournament = send(code, server, ask.WatchTournament, whole_field=True)
    kind = format or (output.suffix.lower().removeprefix(".") if output else "csv")
    if kind == "ics":
        file = _calendar(locate(code, server)[0], tournament.tournament)
    else:
        file = (as_json if kind == "json" else as_csv)(tournament)
    if output is None:
        typer.echo(file, nl=False)
        return
    try:
        output.write_bytes(file)
    except OSError as error:
        fail(f"cannot write {output}: {error.strerror}")


@commands.command()
def bots(
    code: Link,
    count: Annotated[int, flags.count("How many.")] = 1,
    strength: Annotated[Strength, typer.Option(help="How well they play.")] = "medium",
    server: Server = DEFAULT_SERVER,
) -> None:
    """Enter house bots, to rehearse."""
    report(send(code, server, ask.AddTournamentBots, count=count, strength=strength))


def _order(request: Callable[..., Request]) -> Callable[..., None]:
    def command(code: Link, server: Server = DEFAULT_SERVER) -> None:
        report(send(code, server, request))

    return command


commands.command("start", help="Start it now.")(_order(ask.StartTournament))
commands.command("hold", help="Keep the next round from starting.")(_order(ask.HoldTournament))
commands.command("resume", help="Let the next round start.")(_order(ask.ResumeTournament))
commands.command("end", help="End it early, at the present scores.")(_order(ask.EndTournament))
commands.command("cancel", help="Call it off, with no winner.")(_order(ask.CancelTournament))


tournament_control.register(commands)


def _require_fit(format: FormatName, fields: dict[str, Any]) -> None:
    """The request would refuse these too, but by its fields' names and not the flags'."""
    if format == "league" and fields.get("caster_delay"):
        fail("--caster-delay: a league shows a caster no boards", 2)
    for owner, own in ask.OWN_FIELDS.items():
        for field in own:
            flag = f"--{field.replace('_', '-')}"
            if owner != format and field in fields:
                fail(f"{flag}: is only for --format {owner}", 2)
            if owner == format and field == own[0] and field not in fields:
                fail(f"{flag}: is needed for --format {owner}, like 90m or 2h", 2)


def _calendar(server: str, code: str) -> bytes:
    from urllib.request import urlopen

    try:
        with urlopen(f"{site_url(server)}/t/{code}/calendar.ics", timeout=30) as response:
            file: bytes = response.read()
    except OSError as error:
        fail(f"cannot fetch the calendar: {error}")
    if b"BEGIN:VEVENT" not in file:
        fail("this tournament has no dates: it has no set start, or was cancelled")
    return file


def register(app: typer.Typer) -> None:
    app.add_typer(commands, name="tournament")
