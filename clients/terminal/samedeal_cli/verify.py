"""`samedeal verify`: check a saved record without trusting the server that made it."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from samedeal_cli.namesakes import told_apart
from samedeal_cli.running import fail, plain
from samedeal_cli.textfiles import read_text
from samedeal_protocol.games import MODES
from samedeal_protocol.wire import explain
from samedeal_server.races.rules.record import SavedRecord, faults_in


def verify(
    file: Annotated[
        Path, typer.Argument(help="A saved `record` message, or - for standard input.")
    ],
) -> None:
    """Replay a race's record, and check its commitment, deck, moves, scores and ranks."""
    try:
        record = SavedRecord.model_validate_json(read_text(file))
    except ValidationError as error:
        fail(f"{file} is not a race's record: {explain(error)}")
    if faults := faults_in(record):
        typer.echo(f"Race {plain(record.race)} does not verify.")
        for fault in faults:
            typer.echo(f"  {plain(fault)}")
        raise typer.Exit(1)
    mode = MODES[record.mode]
    agreeing = "commitment, deck, moves" if record.seed is not None else "given deck, moves"
    typer.echo(f"Race {plain(record.race)} ({mode.title}): the {agreeing}, scores and ranks agree.")
    for player in sorted(told_apart(record.players), key=lambda player: player.rank):
        name = plain(player.name) + (" (bot)" if player.bot else "")
        typer.echo(f"  {player.rank}. {name}: {mode.format_score(player.score)}")


def register(app: typer.Typer) -> None:
    app.command()(verify)
