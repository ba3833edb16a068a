"""The `samedeal` command. Each subcommand has a module of its own."""

import typer

from samedeal_cli import demo, serve, verify

app = typer.Typer(
    help="Race other people at solitaire, everyone on the same deal.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)
app.command()(serve.serve)
app.command()(demo.demo)
app.command()(verify.verify)


def main() -> None:
    app(prog_name="samedeal")
