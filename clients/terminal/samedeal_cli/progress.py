"""How far a long command has got, on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

QUIET_FOR = 1.0
"""Seconds before anything is shown, so that a quick command says only its result."""
REDRAW_EVERY, LINE_EVERY = 0.2, 5.0
"""On a terminal, and into a file."""


class Progress:
    """Called with the name of a step and the share of it that is done."""

    def __init__(self) -> None:
        self.state = "", 0.0

    def __call__(self, step: str, share: float) -> None:
        self.state = step, share


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A thread shows it, so that it goes on through a step that cannot report."""
    progress, ended = Progress(), Event()
    thread = Thread(target=_show, args=(progress, ended), daemon=True)
    thread.start()
    try:
        yield progress
    finally:
        ended.set()
        thread.join()


def _show(progress: Progress, ended: Event) -> None:
    live, began, pause = sys.stderr.isatty(), time.monotonic(), QUIET_FOR
    with suppress(OSError):
        while not ended.wait(pause):
            step, share = progress.state
            if step:
                done = f" {share:.0%}" if share else ""
                line = f"{step}{done}, {time.monotonic() - began:.0f} s"
                # The cursor waits at the start, so that any other message writes over the line.
                print(line, end="\x1b[K\r" if live else "\n", file=sys.stderr, flush=True)
            pause = REDRAW_EVERY if live or not step else LINE_EVERY
        if live and progress.state[0]:
            print(end="\x1b[K", file=sys.stderr, flush=True)
