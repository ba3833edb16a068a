"""Reading the text files that people hand us, however their editor or shell saved them."""

import codecs
import sys
from pathlib import Path

from samedeal_cli.running import fail


def read_text(file: Path | None) -> str:
    """A file's text, or standard input's for None or `-`. Stops with one line if it has none."""
    from_input = file is None or str(file) == "-"
    try:
        data = sys.stdin.buffer.read() if file is None or from_input else file.read_bytes()
    except OSError as error:
        fail(f"cannot read {file}: {error.strerror}")
    return decode(data)


def decode(data: bytes) -> str:
    """UTF-8, or UTF-16 as PowerShell writes it, or failing those the Western Windows encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
