"""Structured logs on standard error."""

import sys

import structlog
from structlog.typing import Processor

from samedeal_server.config import Config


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
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
