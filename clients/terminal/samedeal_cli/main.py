"""The `samedeal` command. Each subcommand has a module, which is imported only to run it."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from samedeal_protocol import __version__

SUBCOMMANDS = {
    "serve": "Run a server. Each flag is also `SAMEDEAL_<FLAG>` in the environment.",
    "play": "Play in this terminal: solo, against friends or bots, or in a tournament.",
    "watch": "Watch a race, a challenge or a tournament in this terminal, or choose a live race.",
    "bot": "Seat a bot in a race or a challenge, or enter one in a tournament, "
    "and play to the end.",
    "leaderboard": "Show a leaderboard.",
    "report": "Tell the moderators of a name, a finished game or a tournament.",
    "solve": "Find whether deals can be won by a player who sees every card, and how.",
    "evaluate": "Play a strategy over many deals, with no server, and say how well it did.",
    "verify": "Replay a race's record, and check its commitment, deck, moves, scores and ranks.",
    "demo": "Watch two bots race, on a server that is started for the purpose.",
    "tournament": "Create, run, follow and export a tournament.",
    "me": "Your identity: move it, download it, erase it.",
    "admin": "Look after a server: its players and its data.",
}
"""What `--help` lists. A test holds each line to the subcommand's own help."""
MODULES = {"watch": "play"}
"""Of the subcommands whose module has another name."""


class LazyGroup(TyperGroup):
    """Holds a placeholder for each subcommand, and swaps in the real one when it is named."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in SUBCOMMANDS:
            real = typer.Typer(add_completion=False, rich_markup_mode="markdown")
            import_module(f"samedeal_cli.{MODULES.get(name, name)}").register(real)
            self.commands[name] = typer.main.get_group(real).commands[name]
        return super().resolve_command(ctx, args)


app = typer.Typer(
    cls=LazyGroup,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
)
for _name, _summary in SUBCOMMANDS.items():
    app.command(_name, help=_summary)(lambda: None)


def _say_version(asked: bool) -> None:
    if asked:
        typer.echo(f"samedeal {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_say_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Race other people at solitaire, everyone on the same deal."""


def main() -> None:
    app(prog_name="samedeal")
