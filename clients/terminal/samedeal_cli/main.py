"""The `samedeal` command. Each subcommand has a module of its own."""

import typer

from samedeal_cli import (
    admin,
    bot,
    demo,
    evaluate,
    leaderboard,
    me,
    play,
    report,
    serve,
    solve,
    tournament,
    verify,
)

app = typer.Typer(
    help="Race other people at solitaire, everyone on the same deal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)
for subcommand in (
    serve,
    play,
    bot,
    tournament,
    leaderboard,
    me,
    report,
    solve,
    evaluate,
    verify,
    demo,
    admin,
):
    subcommand.register(app)


def main() -> None:
    app(prog_name="samedeal")
