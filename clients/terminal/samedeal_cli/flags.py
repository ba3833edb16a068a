"""Flags that take a number, which may come with a thousands separator or a decimal comma."""

import math
from typing import Any

import typer

from samedeal_protocol.numerals import plain_number


def count(help: str, *, least: int = 1, most: float = math.inf) -> Any:
    """A whole number. Typer's own `int` would read `2.000` as 2."""

    def read(text: str) -> int:
        return int(_read(text, least, most, whole=True))

    return typer.Option(parser=read, metavar="N", help=help)


def amount(help: str) -> Any:
    """Any number from 0."""

    def read(text: str) -> float:
        return _read(text, 0, math.inf, whole=False)

    return typer.Option(parser=read, metavar="NUMBER", help=help)


def _read(text: str, least: float, most: float, *, whole: bool) -> float:
    try:
        plain = plain_number(str(text), whole=whole)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    try:
        number = int(plain) if whole else float(plain)
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not a {'whole ' * whole}number") from None
    if not least <= number <= most:
        limits = f"{least} or more" if most == math.inf else f"from {least} to {most:,}"
        raise typer.BadParameter(f"it must be {limits}")
    return number
