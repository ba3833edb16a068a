"""`samedeal demo`: two bots race on a server of its own, over real sockets."""

import asyncio
import signal
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import structlog
import typer
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

import samedeal
from samedeal_cli.games import game_of
from samedeal_cli.running import fail, plain, run
from samedeal_protocol.events.races import Racer, Record
from samedeal_protocol.games import MODES, ModeName, mode_of
from samedeal_protocol.shuffle import new_seed
from samedeal_server.config import Config
from samedeal_server.races.rules.record import faults_in
from samedeal_server.serving import Running, serving
from samedeal_server.store.errors import CannotStart

DEAL_WAIT, TIME_LIMIT = 4, 15
"""Seconds. With start-up and the countdown, they keep the whole within half a minute."""
SPEED = 11
ROWS = 16


def demo(
    mode: Annotated[ModeName, typer.Option(help="The game to race.")] = "aces-up",
    seed: Annotated[str | None, typer.Option(help="Race this seed, not a winnable deal.")] = None,
) -> None:
    """Watch two bots race, on a server that is started for the purpose."""
    if seed is not None and not (1 <= len(seed) <= 64 and seed.isprintable()):
        fail("a seed has 1 to 64 printable characters", 2)
    try:
        record = run(_until_stopped(mode, seed))
    except CannotStart as reason:
        fail(str(reason))
    except asyncio.CancelledError:
        raise typer.Exit(130) from None
    for line in _result(record):
        typer.echo(line)
    if faults := faults_in(record):
        fail(f"the record does not verify: {faults[0]}")
    typer.echo("The record verifies: commitment, deck, moves, scores and ranks agree.")


async def _until_stopped(mode: ModeName, seed: str | None) -> Record:
    """Only the first signal cancels, so that a second cannot cut short the tidying up."""
    task = asyncio.current_task()
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        asyncio.get_running_loop().add_signal_handler(
            number, lambda: task and (task.cancelling() or task.cancel())
        )
    with tempfile.TemporaryDirectory(prefix="samedeal-demo-") as folder:
        # Built without validation, which is also what keeps the user's SAMEDEAL_ settings out.
        config = Config.model_construct(port=0, data_dir=Path(folder), pool_size=0)
        structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("critical"))
        async with serving(config, say=typer.echo) as running:
            if seed is None and (seed := await _winnable_seed(running, mode)):
                typer.echo("The solver has proven that this deal can be won.")
            return await _race(running.url, mode, seed or new_seed())


async def _winnable_seed(running: Running, mode: ModeName) -> str | None:
    """None if the solver is not quick enough, as it may not be without a compiler."""
    with suppress(TimeoutError, samedeal.Refusal):
        async with asyncio.timeout(DEAL_WAIT):
            return (await running.node.app.deals.draw(mode, "winnable")).seed
    return None


async def _race(url: str, mode: ModeName, seed: str) -> Record:
    console = Console(highlight=False)
    async with (
        samedeal.connect(url, name="Queenie", bot=True) as queenie,
        samedeal.connect(url, name="Jack", bot=True) as jack,
        samedeal.connect(url, name="Spectator") as spectator,
    ):
        hers = await queenie.create(
            mode, seed=seed, countdown=1, time_limit=TIME_LIMIT, watch="open"
        )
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
    score = mode_of(race.info.mode).format_score(own.score)
    return Panel(
        game_of(board).text() if board else Text("Shuffling…", "dim"),
        title=Text.assemble(f"{player.name} (bot)  ", (score, "bold")),
        subtitle=f"{own.seq} moves, {own.status}",
        border_style="green" if leads else "grey58",
        width=37,
        # At the end it shrinks to its cards, so that the result fits beneath.
        height=None if race.ended else ROWS + 2,
    )


async def _narrate(race: samedeal.Race) -> None:
    typer.echo(_heading(race))
    mode, said = mode_of(race.info.mode), ""
    async for _ in race.updates():
        scores = [(p.name, mode.format_score(race.scores[p.id].score)) for p in race.info.players]
        line = ", ".join(f"{name} {score}" for name, score in scores)
        if line != said:
            typer.echo(said := line)


def _heading(race: samedeal.Race) -> str:
    return f"Race {race.code}: {mode_of(race.info.mode).title}, two bots on the same deal"


def _result(record: Record) -> Iterator[str]:
    yield "Result:"
    for player in sorted(record.players, key=lambda player: player.rank):
        score = MODES[record.mode].format_score(player.score)
        yield f"  {player.rank}. {player.name} (bot): {score} in {len(player.moves)} moves"
    yield f"Seed: {plain(record.seed or '')}"
    yield f"Commitment: {record.commitment}"


def register(app: typer.Typer) -> None:
    app.command()(demo)
