"""Text from a file, however its editor or shell saved it."""

import codecs


def decode(data: bytes) -> str:
    """UTF-8, or UTF-16 as PowerShell writes it, or failing those the Western Windows encoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
