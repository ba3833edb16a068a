"""How every subcommand runs and fails."""

from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

import typer

T = TypeVar("T")


def fail(message: str, status: int = 1) -> NoReturn:
    """Stop with one line on standard error."""
    typer.echo(f"samedeal: {plain(message)}", err=True)
    raise typer.Exit(status)


def warn(message: str) -> None:
    """One line on standard error, for something that does not stop the command."""
    typer.echo(f"samedeal: warning: {plain(message)}", err=True)


def plain(text: str) -> str:
    """Text from a file or a server, without anything that a terminal would obey."""
    return "".join("\ufffd" if _is_control(letter) else letter for letter in text)


def run(work: Coroutine[Any, Any, T]) -> T:
    """Run on uvloop, where it is installed."""
    import asyncio

    factory = None
    with suppress(ImportError):
        import uvloop

        factory = uvloop.new_event_loop
    with asyncio.Runner(loop_factory=factory) as runner:
        return runner.run(work)


def _is_control(letter: str) -> bool:
    return (
        letter < " "
        or "\x7f" <= letter <= "\x9f"
        or "\u202a" <= letter <= "\u202e"
        or "\u2066" <= letter <= "\u2069"
        or "\ud800" <= letter <= "\udfff"
    )
