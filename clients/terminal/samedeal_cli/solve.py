"""`samedeal solve`: whether deals can be won, and how."""

import json
import os
import re
import sys
import textwrap
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from samedeal_cli.running import fail, plain
from samedeal_cli.textfiles import read_text
from samedeal_protocol.cards import Deck, parse_deck
from samedeal_protocol.games import MODES, Mode
from samedeal_protocol.shuffle import deck_of

if TYPE_CHECKING:
    from samedeal_server.solver.lines import Verdict

LONGEST_SEED = 64
ERASE = "\x1b[K"
WORDS = {True: "winnable", False: "not winnable", None: "undecided"}


class Entry(NamedTuple):
    label: str
    text: str
    is_seed: bool

    def deck(self) -> Deck:
        if not self.is_seed:
            return parse_deck(self.text)
        if not 1 <= len(self.text) <= LONGEST_SEED:
            raise ValueError(f"a seed has 1 to {LONGEST_SEED} characters")
        return deck_of(self.text)


def solve(
    mode: Annotated[str, typer.Option(help=f"One of {', '.join(MODES)}.", show_default=False)],
    file: Annotated[
        Path | None,
        typer.Argument(help="One deck a line. Left out, or -, it is standard input."),
    ] = None,
    seed: Annotated[
        list[str] | None, typer.Option(help="Solve this seed's deal. It can be repeated.")
    ] = None,
    deck: Annotated[
        list[str] | None, typer.Option(help="Solve these 52 cards. It can be repeated.")
    ] = None,
    seeds: Annotated[bool, typer.Option("--seeds", help="Each line is a seed.")] = False,
    nodes: Annotated[
        int | None, typer.Option(min=1, max=10**15, help="Positions to search for each deal.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each deal.")] = False,
) -> None:
    """Find whether deals can be won by a player who sees every card, and how."""
    from samedeal_server.solver import budgets
    from samedeal_server.solver.solve import solve as search

    rules = next((rules for name, rules in MODES.items() if name == mode), None)
    if rules is None:
        fail(f"{mode!r} is not a mode; choose one of {', '.join(MODES)}", 2)
    entries = [Entry(f"seed {plain(text)}", text, True) for text in seed or ()]
    entries += [Entry(f"deck {n}", text, False) for n, text in enumerate(deck or (), 1)]
    if file is None and not entries and sys.stdin.isatty():
        fail("give a file of decks, or --seed, or --deck", 2)
    if file is not None or not entries:
        entries += _lines_of(read_text(file), seeds)

    tally: Counter[str] = Counter()
    for entry in _with_progress(entries):
        try:
            cards = entry.deck()
        except ValueError as error:
            tally["unreadable"] += 1
            _erase()
            print(f"samedeal: {entry.label}: {plain(str(error))}", file=sys.stderr)
            if as_json:
                fault = f"{entry.label}: {error}"
                _say(json.dumps({"winnable": None, "best": None, "moves": [], "error": fault}))
            continue
        verdict = search(rules.deal(cards), nodes or budgets.SOLVE)
        tally[WORDS[verdict.winnable]] += 1
        answer = {"winnable": verdict.winnable, "best": verdict.best, "moves": verdict.line}
        _say(json.dumps(answer) if as_json else _in_words(entry, rules, verdict))
    if len(entries) != 1 and not as_json:
        counts = ", ".join(f"{count} {words}" for words, count in tally.most_common())
        _say(f"{len(entries)} deals: {counts}." if entries else "There are no deals to solve.")
    if tally["unreadable"]:
        raise typer.Exit(1)


def _lines_of(text: str, seeds: bool) -> list[Entry]:
    """Numbered as an editor numbers them, which `splitlines` does not."""
    lines = enumerate(re.split(r"\r\n|\r|\n", text.replace("\ufeff", "")), 1)
    return [Entry(f"line {n}", line, seeds) for n, line in lines if line.strip()]


def _in_words(entry: Entry, rules: Mode, verdict: "Verdict") -> str:
    best = rules.format_score(verdict.best)
    outcome = f"best found {best}"
    if verdict.winnable:
        outcome = f"{best} in {len(verdict.line)} moves"
    elif verdict.winnable is None:
        outcome += f"; raise --nodes to search more than {verdict.nodes:,} positions"
    moves = textwrap.wrap(" ".join(verdict.line), 78, initial_indent="  ", subsequent_indent="  ")
    return "\n".join([f"{entry.label}: {WORDS[verdict.winnable]}, {outcome}", *moves])


def _with_progress(entries: list[Entry]) -> Iterator[Entry]:
    """On a terminal, a line that each answer overwrites. In a log, a line every ten seconds."""
    live, began = sys.stderr.isatty(), time.monotonic()
    told = began
    for done, entry in enumerate(entries):
        now = time.monotonic()
        progress = f"solved {done} of {len(entries)}"
        if done:
            progress += f", about {(now - began) / done * (len(entries) - done):.0f} s to go"
        if live and len(entries) > 1:
            print(f"{ERASE}{progress}\r", end="", file=sys.stderr, flush=True)
        elif now - told >= 10:
            told = now
            print(progress, file=sys.stderr, flush=True)
        yield entry
    _erase()


def _erase() -> None:
    if sys.stderr.isatty():
        print(ERASE, end="", file=sys.stderr, flush=True)


def _say(text: str) -> None:
    _erase()
    try:
        print(text, flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit from None


def register(app: typer.Typer) -> None:
    app.command()(solve)
