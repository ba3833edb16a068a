"""Working through many deals, for `solve` and `evaluate`: reading them, and showing progress."""

import json
import os
import re
import sys
import time
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import typer

from samedeal_cli.running import fail, plain
from samedeal_protocol.cards import Deck, parse_deck
from samedeal_protocol.games import MODES, ModeName
from samedeal_protocol.shuffle import deck_of

LONGEST_SEED = 64
ERASE = "\x1b[K"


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


def mode_named(text: str) -> ModeName:
    if not (mode := next((name for name in MODES if name == text), None)):
        fail(f"{text!r} is not a mode; choose one of {', '.join(MODES)}", 2)
    return mode


def lines_of(text: str, seeds: bool) -> list[Entry]:
    """Numbered as an editor numbers them, which `splitlines` does not."""
    lines = enumerate(re.split(r"\r\n|\r|\n", text.replace("\ufeff", "")), 1)
    return [Entry(f"line {n}", line, seeds) for n, line in lines if line.strip()]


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
