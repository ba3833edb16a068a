"""`samedeal evaluate`: how well a strategy plays."""

import json
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from samedeal_cli import flags
from samedeal_cli.decks import (
    Entry,
    erase,
    lines_of,
    mode_named,
    report_unreadable,
    say,
    warn_of_seeds,
    with_progress,
)
from samedeal_cli.evaluation import FEWEST, Played, comparison, play, summary
from samedeal_cli.processes import in_processes
from samedeal_cli.running import fail, plain
from samedeal_cli.strategy import HELP, StrategyFault, load, strength_named
from samedeal_cli.textfiles import read_text
from samedeal_cli.watchdog import Watchdog
from samedeal_protocol.games import MODES, ModeName

DEALS = 1000
INTERRUPTED = 130
UNREADABLE = {"score": None, "won": None, "moves": ()}

Outcome: TypeAlias = list[Played] | ValueError | tuple[str, StrategyFault]
"""Of one deal: each strategy's game, or why it is unreadable, or which strategy failed and how."""


def evaluate(
    mode: Annotated[str, typer.Option(help=f"One of {', '.join(MODES)}.", show_default=False)],
    strategy: Annotated[str, typer.Option(help=HELP, show_default=False)],
    file: Annotated[
        Path | None, typer.Argument(help="Deals, as for `solve`. - is standard input.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(help="Another strategy, to play the same deals.")
    ] = None,
    deals: Annotated[
        int | None,
        flags.count(
            f"Random deals, the same each time. {DEALS} unless there is a file.", most=10**6
        ),
    ] = None,
    seeds: Annotated[bool, typer.Option("--seeds", help="Each line is a seed.")] = False,
    jobs: Annotated[int, flags.count("Processes to play in.", most=256)] = 1,
    patience: Annotated[int, flags.count("Seconds that one move may take.", most=10**6)] = 60,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each deal.")] = False,
) -> None:
    """Play a strategy over many deals, with no server, and say how well it did."""
    name = mode_named(mode)
    if file and deals:
        fail("give a file of decks or --deals, not both", 2)
    specs = [strategy] if against is None else [strategy, against]
    with redirect_stdout(sys.stderr):
        for spec in specs:
            if not strength_named(spec):
                load(spec)
    entries = lines_of(read_text(file), seeds) if file else _seeded(deals or DEALS)
    warn_of_seeds(entries)

    played: list[list[Played]] = []
    status = 0
    try:
        with in_processes(partial(_outcome, specs, name, patience), entries, jobs) as outcomes:
            for entry in with_progress(entries, "played"):
                match next(outcomes):
                    case ValueError() as error:
                        status = 1
                        report_unreadable(entry, error, UNREADABLE if as_json else None)
                    case (str(spec), StrategyFault() as fault):
                        erase()
                        fault.end_command(f"{entry.label}: {spec}")
                    case list(games):
                        played.append(games)
                        if as_json:
                            say(_in_json(games))
    except BrokenExecutor:
        erase()
        fail("the process that played the strategy has died, or was past --patience and was ended")
    except KeyboardInterrupt:
        status = INTERRUPTED
        erase()
        typer.echo(f"\nStopped after {len(played):,} of {len(entries):,} deals.", err=True)
    if as_json:
        typer.echo(_in_words(name, specs, played), err=True)
    else:
        say(_in_words(name, specs, played))
    raise typer.Exit(status)


def _seeded(deals: int) -> list[Entry]:
    return [Entry(f"seed 'bench {n}'", f"bench {n}", True) for n in range(deals)]


def _outcome(specs: Sequence[str], mode: ModeName, patience: int, entry: Entry) -> Outcome:
    try:
        entry.deck(mode)
    except ValueError as error:
        return ValueError(str(error))
    games = []
    for spec in specs:
        try:
            with Watchdog(patience) as watchdog:
                games.append(play(spec, mode, entry, watchdog.reset))
        except StrategyFault as fault:
            return spec, fault
    return games


def _in_json(games: list[Played]) -> str:
    first, *other = ({"score": g.score, "won": g.won, "moves": g.moves} for g in games)
    return json.dumps({**first, "against": other[0]} if other else first)


def _in_words(mode: ModeName, specs: Sequence[str], played: list[list[Played]]) -> str:
    if not played:
        return "No deal was played."
    names = [plain(spec) for spec in specs]
    count = "1 deal" if len(played) == 1 else f"{len(played):,} deals"
    note = "with 95% confidence intervals"
    if len(played) < FEWEST:
        note = f"and a score's confidence interval needs {FEWEST}"
    lines = [f"{count} of {mode}, {note}", *map(summary, names, zip(*played, strict=True))]
    return "\n".join([*lines, comparison(names, played)] if len(names) > 1 else lines)


def register(app: typer.Typer) -> None:
    app.command()(evaluate)
