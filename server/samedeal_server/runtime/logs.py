"""Structured logs on standard error."""

import sys
from contextlib import suppress

import structlog
from structlog.typing import Processor

from samedeal_server.config import Config


class _Printer:
    """A log on a full disk, or a pipe that nobody reads any more, must not stop the node."""

    def msg(self, line: str) -> None:
        with suppress(OSError, ValueError):
            sys.stderr.write(f"{line}\n")
            sys.stderr.flush()

    debug = info = warning = error = exception = critical = msg


def configure_logs(config: Config) -> None:
    """Tracebacks show no local values, since those hold tokens and seeds."""
    as_text = config.log_format == "text" or (config.log_format == "auto" and sys.stderr.isatty())
    render: list[Processor] = (
        [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
        if as_text
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso", utc=True),
            *render,
        ],
        # A person at a terminal wants trouble only, not a line for each race.
        wrapper_class=structlog.make_filtering_bound_logger("info" if as_text else "debug"),
        logger_factory=lambda *_: _Printer(),
    )
