"""`samedeal admin webhooks`. The work is in `webhooks.py`, which is slow to import."""

import json
import secrets
from base64 import b64encode
from functools import partial
from typing import Annotated

import typer

from samedeal_cli.admin_session import AsJson, DataDir, Redis, with_store
from samedeal_cli.running import fail

webhooks = typer.Typer(help="Check the nodes' webhooks.", no_args_is_help=True)


@webhooks.command("status")
def webhook_status(redis: Redis = None, data_dir: DataDir = None, as_json: AsJson = False) -> None:
    """Show what each webhook is sent, what waits for it, and its last failures."""
    from samedeal_cli.webhooks import NONE_SET, as_dict, lines, statuses

    found = with_store(redis, data_dir, statuses)
    if as_json:
        typer.echo(json.dumps(list(map(as_dict, found))))
    elif found:
        typer.echo("\n\n".join("\n".join(lines(status)) for status in found))
    else:
        fail(NONE_SET)


@webhooks.command("test")
def webhook_test(
    name: Annotated[str, typer.Argument(help="One webhook. Default: all.")] = "",
    redis: Redis = None,
    data_dir: DataDir = None,
) -> None:
    """Have a node send a test. If it arrives, whatever was waiting follows it."""
    from samedeal_cli.webhooks import send_tests

    outcomes = with_store(redis, data_dir, partial(send_tests, name=name))
    for each, outcome in outcomes.items():
        typer.echo(f"{each}: {'delivered' if outcome.delivered else 'failed'} ({outcome.words})")
    if not all(outcome.delivered for outcome in outcomes.values()):
        raise typer.Exit(1)


@webhooks.command("secret")
def webhook_secret() -> None:
    """Print a new secret, to give to the nodes and to one receiver."""
    typer.echo(f"whsec_{b64encode(secrets.token_bytes(32)).decode()}")
