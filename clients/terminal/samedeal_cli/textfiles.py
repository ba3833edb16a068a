"""Reading the text files that people hand us, however their editor or shell saved them."""

import sys
from pathlib import Path

from samedeal_cli.running import fail
from samedeal_protocol.encodings import decode


def read_text(file: Path | None) -> str:
    """A file's text, or standard input's for None or `-`. Stops with one line if it has none."""
    from_input = file is None or str(file) == "-"
    try:
        data = sys.stdin.buffer.read() if file is None or from_input else file.read_bytes()
    except OSError as error:
        fail(f"cannot read {file}: {error.strerror}")
    try:
        return decode(data)
    except ValueError as error:
        fail(f"cannot read {'standard input' if from_input else file}: {error}")
