"""Working through many deals, for `solve` and `evaluate`: reading them, and showing progress."""

import json
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple
from unicodedata import is_normalized

import typer

from samedeal_cli.deck_files import deals_in, numbered
from samedeal_cli.running import fail, plain, warn
from samedeal_protocol.cards import Deck
from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.layouts import read_deal
from samedeal_protocol.shuffle import deck_of

LONGEST_SEED = 64
ERASE = "\x1b[K"
DOUBTS: dict[str, Callable[[str], object]] = {
    "ends with a space": lambda seed: seed[-1:].isspace(),
    "begins with a space": lambda seed: seed[:1].isspace(),
    "begins with #": lambda seed: seed.startswith("#"),
    "holds a character that does not show": lambda seed: not seed.strip().isprintable(),
    "has a spreadsheet's quotes or separators": re.compile(r'^"(.*)"$|[,;](?! )|\t').search,
    "looks like a number that a spreadsheet has rounded": re.compile(r"^\d[.,]\d+E\+\d+$").search,
    "is a chat's fence": lambda seed: seed.startswith("```"),
    "has an accent apart from its letter": lambda seed: not is_normalized("NFC", seed),
}
"""What may have come into a seed by accident. Any of it makes another deal."""


class Entry(NamedTuple):
    label: str
    text: str
    is_seed: bool

    def deck(self, mode: ModeName) -> Deck:
        if not self.is_seed:
            return read_deal(self.text, mode)
        if not 1 <= len(self.text) <= LONGEST_SEED:
            raise ValueError(f"a seed has 1 to {LONGEST_SEED} characters")
        return deck_of(self.text)


def mode_named(text: str) -> ModeName:
    if not (mode := next((name for name in MODES if name == text), None)):
        fail(f"{text!r} is not a mode; choose one of {', '.join(MODES)}", 2)
    return mode


def lines_of(text: str, seeds: bool) -> list[Entry]:
    """A seed may be any text, so a file of seeds has no comments."""
    if not seeds:
        return [Entry(f"line {n}", deal, False) for n, deal in deals_in(text)]
    return [Entry(f"line {n}", line, True) for n, line in numbered(text) if line.strip()]


def warn_of_seeds(entries: list[Entry]) -> None:
    """One line for each kind of doubt, however long the file."""
    for doubt, applies in DOUBTS.items():
        if found := [entry for entry in entries if entry.is_seed and applies(entry.text)]:
            first, more = found[0], f" and {len(found) - 1:,} more" if found[1:] else ""
            words = f"the seed {first.text[:LONGEST_SEED]!r} {doubt}, and is used as written"
            warn(f"{first.label.rstrip()}{more}: {words}")


def report_unreadable(entry: Entry, error: ValueError, blank: Mapping[str, object] | None) -> None:
    """In JSON, `blank` and the error stand in the deal's place, so that lines still match."""
    erase()
    print(f"samedeal: {entry.label}: {plain(str(error))}", file=sys.stderr)
    if blank:
        say(json.dumps({**blank, "error": f"{entry.label}: {error}"}))


def with_progress(entries: list[Entry], verb: str) -> Iterator[Entry]:
    """On a terminal, a line that each answer overwrites. In a log, a line every ten seconds."""
    live, began = sys.stderr.isatty(), time.monotonic()
    told = began
    for done, entry in enumerate(entries):
        now = time.monotonic()
        progress = f"{verb} {done} of {len(entries)}"
        if done:
            progress += f", about {(now - began) / done * (len(entries) - done):.0f} s to go"
        if live and len(entries) > 1:
            print(f"{ERASE}{progress}\r", end="", file=sys.stderr, flush=True)
        elif now - told >= 10:
            told = now
            print(progress, file=sys.stderr, flush=True)
        yield entry
    erase()


def erase() -> None:
    if sys.stderr.isatty():
        print(ERASE, end="", file=sys.stderr, flush=True)


def say(text: str) -> None:
    erase()
    try:
        print(text, flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit from None
