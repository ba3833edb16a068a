"""What the `samedeal tournament` commands share: sending one request, and printing its answer."""

from collections.abc import Callable
from typing import Annotated

import typer

from samedeal import Client
from samedeal_cli.identity import session, site_url, split_link
from samedeal_cli.running import fail, plain, run
from samedeal_cli.times import full_length, full_time
from samedeal_protocol.events.tournaments import Tournament
from samedeal_protocol.wire import Request

Link = Annotated[str, typer.Argument(metavar="CODE", help="The tournament's code or link.")]
StartsAt = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Start by itself: `7:30pm`, or `2031-05-09 19:30 UTC`."),
]


def locate(link: str, server: str) -> tuple[str, str]:
    server, code, kind = split_link(link, server)
    if kind not in (None, "t"):
        what = {"r": "a race", "p": "a player"}.get(kind or "", "a challenge")
        fail(f"that is the link of {what}, not of a tournament", 2)
    return server, code


def send(
    link: str,
    server: str,
    request: Callable[..., Request],
    *,
    whole_field: bool = False,
    **fields: object,
) -> Tournament:
    server, code = locate(link, server)

    async def ask() -> Tournament:
        async with session(server, whole_field=whole_field) as client:
            return await client.ask(
                request(tournament=code, **fields), Tournament, repeatable=False
            )

    return run(ask())


def report(tournament: Tournament) -> None:
    from samedeal_cli.standings import headline

    typer.echo(headline(tournament))


def link_to(code: str, client: Client, server: str) -> str:
    return plain(f"{client.welcome.public_url or site_url(server)}/t/{code}")


def announce(made: Tournament, link: str) -> None:
    typer.echo(f"{plain(made.name)} is open. Its code is {plain(made.tournament)}.")
    if made.starts_at:
        typer.echo(f"It starts on {full_time(made.starts_at)}.")
    if made.settings.time_limit:
        typer.echo(f"A race may take {full_length(made.settings.time_limit)}.")
    if made.pause:
        between = "races" if made.duration else "rounds"
        typer.echo(f"The pause between {between} is {full_length(made.pause)}.")
    if made.round_length:
        typer.echo(f"Each round is open for {full_length(made.round_length)}.")
    if made.duration:
        typer.echo(f"It lasts {full_length(made.duration)}.")
    if made.approval:
        typer.echo("Each entry waits for you: see `samedeal tournament applicants`.")
    if made.caster_delay:
        typer.echo(f"A caster is kept {full_length(made.caster_delay)} behind.")
    typer.echo(f"  To enter or watch  {link}")
    typer.echo(f"  For a projector    {link}/projector")
    typer.echo(f"  For a stream       {link}/broadcast")
    if made.round_length:
        typer.echo(f"  For a calendar     {link}/calendar.ics")
    typer.echo("Keep these two to yourself. The first is not shown again.")
    typer.echo(f"  To organise        {link}#organiser={plain(made.recovery_key or '')}")
    typer.echo(f"  For a caster       {link}#key={plain(made.caster_key or '')}")
