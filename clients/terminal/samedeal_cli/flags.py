"""Flags that take a number, which may come with a thousands separator or a decimal comma."""

import math
from typing import Any

import typer

from samedeal_cli.running import fail
from samedeal_protocol.numerals import plain_number


def count(help: str, *, least: int = 1, most: float = math.inf) -> Any:
    """A whole number. Typer's own `int` would read `2.000` as 2."""
    return _option(help, least, most, whole=True)


def amount(help: str) -> Any:
    """Any number from 0."""
    return _option(help, 0, math.inf, whole=False)


def _option(help: str, least: float, most: float, *, whole: bool) -> Any:
    # A callback, unlike a parser, is told its flag, and so can refuse in one line.
    def read(param: typer.CallbackParam, value: str | None) -> float | None:
        try:
            return None if value is None else _read(value, least, most, whole=whole)
        except ValueError as error:
            fail(f"{param.opts[0]}: {error}", 2)

    return typer.Option(parser=str, callback=read, metavar="N" if whole else "NUMBER", help=help)


def _read(text: str, least: float, most: float, *, whole: bool) -> float:
    plain = plain_number(str(text), whole=whole)
    try:
        number = int(plain) if whole else float(plain)
    except ValueError:
        raise ValueError(f"{text!r} is not a {'whole ' * whole}number") from None
    if not least <= number <= most:
        limits = f"{least} or more" if most == math.inf else f"from {least} to {most:,}"
        raise ValueError(f"it must be {limits}")
    return number
