"""`samedeal demo`: two bots race on a server of its own, over real sockets."""

import asyncio
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

import samedeal
from samedeal_cli.drawing import board_text
from samedeal_cli.running import fail, plain, run
from samedeal_protocol.events.races import Racer, Record
from samedeal_protocol.games import MODES, ModeName
from samedeal_server.config import Config
from samedeal_server.gateway.logs import configure_logs
from samedeal_server.gateway.serving import serving
from samedeal_server.races.record import faults_in
from samedeal_server.store.errors import CannotStart

TIME_LIMIT = 18
SPEED = 9
ROWS = 16


def demo(
    mode: Annotated[ModeName, typer.Option(help="The game to race.")] = "aces-up",
    seed: Annotated[str | None, typer.Option(help="Race this seed, not a random deal.")] = None,
) -> None:
    """Watch two bots race, on a server that is started for the purpose."""
    if seed is not None and not 1 <= len(seed) <= 64:
        fail("a seed has 1 to 64 characters", 2)
    with tempfile.TemporaryDirectory(prefix="samedeal-demo-") as folder:
        config = Config(
            host="127.0.0.1", port=0, lan=False, redis=None, data_dir=Path(folder), public_url=None
        )
        configure_logs(config)
        try:
            record = run(_race(config, mode, seed, Console(highlight=False)))
        except CannotStart as reason:
            fail(str(reason))
    for line in _result(record):
        typer.echo(line)
    if faults := faults_in(record):
        fail(f"the record does not verify: {faults[0]}")
    typer.echo("The record verifies: commitment, deck, moves, scores and ranks agree.")


async def _race(config: Config, mode: ModeName, seed: str | None, console: Console) -> Record:
    async with (
        serving(config, say=typer.echo) as running,
        samedeal.connect(running.url, name="Queenie", bot=True) as queenie,
        samedeal.connect(running.url, name="Jack", bot=True) as jack,
        samedeal.connect(running.url, name="Spectator") as spectator,
    ):
        options = samedeal.RaceOptions(countdown=1, time_limit=TIME_LIMIT, watch="open")
        options.update({"deal": "any"} if seed is None else {"seed": seed})
        hers = await queenie.create(mode, **options)
        his, watched = await jack.join(hers.code), await spectator.watch(hers.code)
        await asyncio.gather(
            samedeal.play_out(hers, "hard", speed=SPEED),
            samedeal.play_out(his, "medium", speed=SPEED),
            _draw(watched, console) if console.is_terminal else _narrate(watched),
        )
        return await watched.record()


async def _draw(race: samedeal.Race, console: Console) -> None:
    with Live(console=console, auto_refresh=False) as live:
        async for _ in race.updates():
            sides = Table.grid(padding=(0, 1))
            sides.add_row(*(_side(race, player) for player in race.info.players))
            live.update(Group(Text(_heading(race), "bold"), sides), refresh=True)


def _side(race: samedeal.Race, player: Racer) -> RenderableType:
    board, own = race.boards.get(player.id), race.scores[player.id]
    leads = all(own.score > other.score for other in race.scores.values() if other is not own)
    score = MODES[race.info.mode].format_score(own.score)
    return Panel(
        board_text(board.board) if board else Text("Shuffling…", "dim"),
        title=Text.assemble(f"{player.name} (bot)  ", (score, "bold")),
        subtitle=f"{own.seq} moves, {own.status}",
        border_style="green" if leads else "grey58",
        width=37,
        height=ROWS + 2,
    )


async def _narrate(race: samedeal.Race) -> None:
    typer.echo(_heading(race))
    mode, said = MODES[race.info.mode], ""
    async for _ in race.updates():
        scores = [(p.name, mode.format_score(race.scores[p.id].score)) for p in race.info.players]
        line = ", ".join(f"{name} {score}" for name, score in scores)
        if line != said:
            typer.echo(said := line)


def _heading(race: samedeal.Race) -> str:
    return f"Race {race.code}: {MODES[race.info.mode].title}, two bots on the same deal"


def _result(record: Record) -> Iterator[str]:
    yield "Result:"
    for player in sorted(record.players, key=lambda player: player.rank):
        score = MODES[record.mode].format_score(player.score)
        yield f"  {player.rank}. {player.name} (bot): {score} in {len(player.moves)} moves"
    yield f"Seed: {plain(record.seed or '')}"
    yield f"Commitment: {record.commitment}"


def register(app: typer.Typer) -> None:
    app.command()(demo)
