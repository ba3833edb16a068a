"""`samedeal play` and `samedeal watch`."""

import typer


def register(app: typer.Typer) -> None:
    pass
