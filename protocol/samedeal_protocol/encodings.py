"""Text from a file that somebody hands us."""

import webencodings  # type: ignore[import-untyped]


def decode(data: bytes) -> str:
    """UTF-8, unless a byte-order mark says UTF-16. Raises ValueError, in words for the user."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        encoding = error.encoding.upper().removesuffix("-LE").removesuffix("-BE")
        raise ValueError(f"line {line} is not {encoding}; save it as UTF-8") from None
    # UTF-16 without its mark is often valid UTF-8, and each seed in it would be another deal.
    if "\0" in text:
        raise ValueError("it holds zero bytes, so it is not plain text; save it as UTF-8")
    return text
