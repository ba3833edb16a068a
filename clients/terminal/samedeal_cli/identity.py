"""Who this user is on each server, remembered in their config folder."""

import os
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, urlsplit

import platformdirs
import typer
from pydantic import ValidationError

import samedeal
from samedeal.link import socket_url
from samedeal_cli.running import fail
from samedeal_protocol.wire import explain

DEFAULT_SERVER = "http://localhost:8000"

Server = Annotated[
    str, typer.Option(envvar="SAMEDEAL_SERVER", metavar="URL", help="The server's address.")
]


def split_link(text: str, server: str) -> tuple[str, str, str | None]:
    """The server, the code, and `r` or `t` if known, from a code or a pasted link."""
    link = re.fullmatch(r"(?P<server>\S+?)/(?P<kind>[rt])/(?P<code>[^/?#]+)\S*", text.strip())
    return (link["server"], link["code"], link["kind"]) if link else (server, text, None)


def token_file(server: str) -> Path:
    folder = os.environ.get("SAMEDEAL_CONFIG_DIR") or platformdirs.user_config_path("samedeal")
    site = urlsplit(socket_url(server)).netloc.lower().replace("127.0.0.1", "localhost")
    return Path(folder, "tokens", quote(site, safe=""))


@asynccontextmanager
async def session(server: str, name: str | None = None) -> AsyncIterator[samedeal.Client]:
    """Connect as the remembered player, or as a new one. A refusal stops with one line."""
    try:
        async with AsyncExitStack() as stack:
            yield await _sign_in(stack, server, name)
    except ValidationError as error:
        fail(explain(error), 2)
    except (samedeal.Refusal, samedeal.ConnectionLost) as error:
        fail(str(error))


async def _sign_in(stack: AsyncExitStack, server: str, name: str | None) -> samedeal.Client:
    try:
        file = token_file(server)
    except ValueError as error:
        fail(str(error), 2)
    token = None
    with suppress(OSError, ValueError):
        token = file.read_text().strip() or None
    try:
        client = await stack.enter_async_context(samedeal.connect(server, name=name, token=token))
    except samedeal.Refusal as refusal:
        if refusal.code != samedeal.ErrorCode.BAD_TOKEN:
            raise
        typer.echo("This server no longer knows you, so you are a new guest.", err=True)
        client = await stack.enter_async_context(samedeal.connect(server, name=name))
    if client.token != token:
        _remember(file, client.token)
    return client


def _remember(file: Path, token: str) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if file.exists():
            # Another server may answer at this address for now, so the old token is not lost.
            file.replace(file.with_name(f"{file.name}.previous"))
        file.touch(mode=0o600)
        file.write_text(token)
    except OSError as error:
        typer.echo(f"Cannot remember who you are in {file}: {error.strerror}", err=True)
