"""`samedeal me`: the user's identity on a server."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

import segno
import typer

import samedeal
from samedeal_cli.identity import DEFAULT_SERVER, Server, recall, remember, site_url, token_file
from samedeal_cli.running import fail, plain, run
from samedeal_protocol.links import visible

commands = typer.Typer(help="Your identity: move it, download it, erase it.", no_args_is_help=True)
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


@commands.command()
def link(server: Server = DEFAULT_SERVER) -> None:
    """Show your private link and its QR code. Whoever has it can play as you."""

    async def show() -> None:
        async with _known(server) as client:
            url = plain(f"{client.welcome.public_url or site_url(server)}/#token={client.token}")
        segno.make_qr(url).terminal(compact=True, border=2)
        typer.echo(url)

    run(show())


@commands.command()
def use(
    link: Annotated[str, typer.Argument(help="A private link, from a browser's settings.")],
    yes: Yes = False,
) -> None:
    """Play here as the player of a private link."""
    if not (found := re.search(r"(https?://[^\s/#]+)/?#token=(\w+\.[\w-]{1,200})", visible(link))):
        fail("that is not a private link", 2)
    server, token = found.groups()
    who, file = run(_name(server, token)), token_file(server)
    if recall(file) != token:
        if recall(file) and not yes:
            typer.confirm(f"Stop being your present player there, and play as {who}?", abort=True)
        _store(file, token)
    typer.echo(f"You are {who} on {server}.")


@commands.command()
def sign_out_others(server: Server = DEFAULT_SERVER) -> None:
    """Sign out every other device. Your old private link stops working."""

    async def sign_out() -> None:
        async with _known(server) as client:
            await client.sign_out_others(lambda token: _store(token_file(server), token))

    run(sign_out())
    typer.echo("Your other devices are signed out.")


@commands.command()
def download(server: Server = DEFAULT_SERVER) -> None:
    """Print what the server keeps about you, as JSON."""

    async def fetch() -> str:
        async with _known(server) as client:
            return (await client.download_data()).model_dump_json(indent=2, ensure_ascii=True)

    typer.echo(run(fetch()))


@commands.command()
def erase(server: Server = DEFAULT_SERVER, yes: Yes = False) -> None:
    """Erase your name, ratings and history from the server, for good."""

    async def erase_me() -> None:
        async with _known(server) as client:
            await client.erase_me(confirm=client.player.id)

    who = run(_name(server))
    if not yes:
        typer.confirm(f"Erase {who} for good?", abort=True)
    run(erase_me())
    token_file(server).unlink(missing_ok=True)
    typer.echo(f"{who} is erased.")


@asynccontextmanager
async def _known(server: str, token: str | None = None) -> AsyncIterator[samedeal.Client]:
    """Unlike the other commands, these never make a new guest."""
    try:
        token = token or recall(token_file(server))
        if token is None:
            fail(f"you have not played on {server} yet")
        async with samedeal.connect(server, token=token) as client:
            yield client
    except (ValueError, samedeal.Refusal, samedeal.ConnectionLost) as error:
        fail(str(error))


async def _name(server: str, token: str | None = None) -> str:
    async with _known(server, token) as client:
        return plain(client.player.name)


def _store(file: Path, token: str) -> None:
    if not remember(file, token):
        raise typer.Exit(1)


def register(app: typer.Typer) -> None:
    app.add_typer(commands, name="me")
