"""Who this user is on each server, remembered in their config folder."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Annotated
from urllib.parse import parse_qsl, quote, urlsplit

import platformdirs
import typer
from pydantic import ValidationError

import samedeal
from samedeal.link import LOOPBACK, socket_url
from samedeal_cli.running import fail
from samedeal_protocol.links import is_code, read_code, read_link, read_site
from samedeal_protocol.wire import explain

DEFAULT_SERVER = "http://localhost:8000"

Server = Annotated[
    str, typer.Option(envvar="SAMEDEAL_SERVER", metavar="URL", help="The server's address.")
]


def split_link(text: str, server: str) -> tuple[str, str, str | None]:
    """The server, the code, and the link's kind if known, from a code or a pasted link.

    The code of a daily deal is its mode and day, as far as the link has them.
    """
    if not (link := read_link(text)):
        return server, read_code(text), None
    return link.site or server, link.code or link.rest.removeprefix("/"), link.kind


def site_in(text: str) -> str | None:
    """The server that a text names, if it is only a server's address and not a code or a link."""
    site = read_site(text)
    if read_link(text) or not any(sign in site for sign in ":/."):
        return None
    try:
        socket_url(site)
    except ValueError:
        return None if is_code(read_code(text)) and "://" not in text else site
    return site


def caster_key(text: str) -> str | None:
    link = read_link(text)
    return dict(parse_qsl(f"{link.query}&{link.fragment}")).get("key") if link else None


def site_url(server: str) -> str:
    """A server's address as a browser needs it."""
    return socket_url(server).replace("ws", "http", 1).removesuffix("/ws")


def same_server(one: str, other: str | None) -> bool:
    with suppress(ValueError):
        return other is not None and _site(one) == _site(other)
    return False


def token_file(server: str, bot: str | None = None) -> Path:
    """A user's bots are players of their own, each under its name."""
    folder = os.environ.get("SAMEDEAL_CONFIG_DIR") or platformdirs.user_config_path("samedeal")
    name = quote(_site(server), safe="")
    if bot is not None:
        name += f".bot-{sha256(bot.encode(errors='replace')).hexdigest()[:16]}"
    return Path(folder, "tokens", name)


def _site(server: str) -> str:
    """The port is always named, so that a token for https is never sent over plain http."""
    parts = urlsplit(socket_url(server))
    host = "localhost" if parts.hostname in LOOPBACK else parts.hostname
    return f"{host}:{parts.port or (443 if parts.scheme == 'wss' else 80)}"


@asynccontextmanager
async def session(
    server: str,
    name: str | None = None,
    *,
    bot: bool = False,
    patience: float = 60,
    whole_field: bool = False,
) -> AsyncIterator[samedeal.Client]:
    """Connect as the remembered player, or as a new one. A refusal stops with one line.

    A bot is remembered only if it has a name, so that several without one can play at once.
    """
    try:
        file = token_file(server, name if bot else None)
    except ValueError as error:
        fail(str(error), 2)
    remembered = name is not None or not bot
    token = recall(file) if remembered else None
    connect = partial(
        samedeal.connect, server, name=name, bot=bot, patience=patience, whole_field=whole_field
    )
    try:
        async with AsyncExitStack() as stack:
            try:
                client = await stack.enter_async_context(connect(token=token))
            except samedeal.Refusal as refusal:
                if refusal.code != samedeal.ErrorCode.BAD_TOKEN:
                    raise
                typer.echo("This server no longer knows you, so you are a new guest.", err=True)
                client = await stack.enter_async_context(connect())
            if remembered and client.token != token:
                remember(file, client.token)
            yield client
    except ValidationError as error:
        fail(explain(error), 2)
    except (samedeal.Refusal, samedeal.ConnectionLost) as error:
        fail(str(error))


def recall(file: Path) -> str | None:
    with suppress(OSError, ValueError):
        return file.read_text().strip()[:256] or None
    return None


def remember(file: Path, token: str) -> bool:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if file.exists():
            # Another server may answer at this address for now, so the old token is not lost.
            file.replace(file.with_name(f"{file.name}.previous"))
        file.touch(mode=0o600)
        file.write_text(token)
    except OSError as error:
        typer.echo(f"Cannot remember who you are in {file}: {error.strerror}", err=True)
        return False
    return True
