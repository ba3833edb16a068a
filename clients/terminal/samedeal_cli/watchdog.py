"""Stopping a strategy that never answers."""

import faulthandler
import signal
import time
from typing import NoReturn, Self

from samedeal_cli.strategy import StrategyFault

GRACE = 3
"""Seconds past its patience until a process that could not be interrupted is ended."""


class _OutOfTime(BaseException):
    """Not an `Exception`, which the user's function might catch."""


class Watchdog:
    """Raises `StrategyFault` if it is not reset for so many seconds. It needs the main thread.

    A loop that catches everything, or is not in Python, ends the process with its traceback.
    """

    def __init__(self, patience: float) -> None:
        self._patience, self._renew_at = patience, 0.0

    def __enter__(self) -> Self:
        self._handler = signal.signal(signal.SIGALRM, _out_of_time)
        return self

    def reset(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, self._patience)
        # This starts a thread, which takes longer than a quick strategy's move.
        if (now := time.monotonic()) >= self._renew_at:
            self._renew_at = now + 1
            faulthandler.dump_traceback_later(self._patience + GRACE, exit=True)

    def __exit__(self, kind: object, *_: object) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, self._handler)
        faulthandler.cancel_dump_traceback_later()
        if kind is _OutOfTime:
            late = f"took over {self._patience:g} s for one move; --patience allows more"
            raise StrategyFault(late) from None


def _out_of_time(*_: object) -> NoReturn:
    raise _OutOfTime
