"""`samedeal solve`: whether deals can be won, and how."""

import json
import sys
import textwrap
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from samedeal_cli.decks import (
    Entry,
    lines_of,
    mode_named,
    report_unreadable,
    say,
    warn_of_seeds,
    with_progress,
)
from samedeal_cli.flags import count
from samedeal_cli.running import fail, plain, warn
from samedeal_cli.textfiles import read_text
from samedeal_protocol.games import MODES, Mode

if TYPE_CHECKING:
    from samedeal_server.solver.lines import Verdict

WORDS = {True: "winnable", False: "not winnable", None: "undecided"}
UNREADABLE = {"winnable": None, "best": None, "moves": ()}


def solve(
    mode: Annotated[str, typer.Option(help=f"One of {', '.join(MODES)}.", show_default=False)],
    file: Annotated[
        Path | None,
        typer.Argument(help="Decks, or other solvers' deals. Left out, or -, standard input."),
    ] = None,
    seed: Annotated[
        list[str] | None, typer.Option(help="Solve this seed's deal. It can be repeated.")
    ] = None,
    deck: Annotated[
        list[str] | None, typer.Option(help="Solve these 52 cards. It can be repeated.")
    ] = None,
    seeds: Annotated[bool, typer.Option("--seeds", help="Each line is a seed.")] = False,
    nodes: Annotated[int | None, count("Positions to search for each deal.", most=10**15)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each deal.")] = False,
) -> None:
    """Find whether deals can be won by a player who sees every card, and how."""
    from samedeal_server.solver import budgets
    from samedeal_server.solver.solve import solve as search

    rules = MODES[name := mode_named(mode)]
    entries = [Entry(f"seed {plain(text)}", text, True) for text in seed or ()]
    entries += [Entry(f"deck {n}", text, False) for n, text in enumerate(deck or (), 1)]
    if file is None and not entries and sys.stdin.isatty():
        fail("give a file of decks, or --seed, or --deck", 2)
    if file is not None or not entries:
        entries += lines_of(read_text(file), seeds)
    warn_of_seeds(entries)

    tally: Counter[str] = Counter()
    for entry in with_progress(entries, "solved"):
        try:
            cards = entry.deck(name)
        except ValueError as error:
            tally["unreadable"] += 1
            report_unreadable(entry, error, UNREADABLE if as_json else None)
            continue
        verdict = search(rules.deal(cards), nodes or budgets.SOLVE)
        tally[WORDS[verdict.winnable]] += 1
        answer = {"winnable": verdict.winnable, "best": verdict.best, "moves": verdict.line}
        say(json.dumps(answer) if as_json else _in_words(entry, rules, verdict))
    if len(entries) != 1 and not as_json:
        counts = ", ".join(f"{n} {words}" for words, n in tally.most_common())
        say(f"{len(entries)} deals: {counts}." if entries else "There are no deals to solve.")
    elif not entries:
        warn("there are no deals to solve")
    if tally["unreadable"]:
        raise typer.Exit(1)


def _in_words(entry: Entry, rules: Mode, verdict: "Verdict") -> str:
    best = rules.format_score(verdict.best)
    outcome = f"best found {best}"
    if verdict.winnable:
        outcome = f"{best} in {len(verdict.line)} moves"
    elif verdict.winnable is None:
        outcome += f"; raise --nodes to search more than {verdict.nodes:,} positions"
    moves = textwrap.wrap(" ".join(verdict.line), 78, initial_indent="  ", subsequent_indent="  ")
    return "\n".join([f"{entry.label}: {WORDS[verdict.winnable]}, {outcome}", *moves])


def register(app: typer.Typer) -> None:
    app.command()(solve)
