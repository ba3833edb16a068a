"""Spreading a command's work over processes that never outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

MOST_BATCHES = 2000


@contextmanager
def in_processes(work: Callable[[T], R], items: Sequence[T], jobs: int) -> Iterator[Iterator[R]]:
    """The results, in order. What the work prints goes to standard error."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _begin)
    try:
        # The processes inherit this mask, which leaves Ctrl-C to the command.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            size = 1 + len(items) // MOST_BATCHES
            starts = range(0, len(items), size)
            batches = [pool.submit(_each, work, items[at : at + size]) for at in starts]
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        yield (result for batch in batches for result in batch.result())
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown()


def _each(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """`Executor.map` would batch too, but in Python 3.11 it cannot be left half read."""
    return list(map(work, items))


def _begin() -> None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
