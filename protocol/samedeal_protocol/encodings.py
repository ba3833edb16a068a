"""Text from a file that somebody hands us."""

import webencodings  # type: ignore[import-untyped]


def decode(data: bytes) -> str:
    """UTF-8, unless a byte-order mark says UTF-16. Raises ValueError, in words for the user."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save it as UTF-8") from None
    return text
