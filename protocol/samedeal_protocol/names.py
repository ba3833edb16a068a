"""Text that people choose and others read: names of players and tournaments, and notes."""

import unicodedata
from functools import partial
from typing import Annotated

from pydantic import AfterValidator

MAX_NAME = 32

# Emoji and several scripts are spelled with joiners, and regional flags with tag characters.
_SPELLING = frozenset("\u200c\u200d") | frozenset(map(chr, range(0xE0020, 0xE0080)))
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def clean_text(text: str, longest: int) -> str:
    """One trimmed, normalised line without control or direction-override characters."""
    kept = "".join(letter for letter in text if letter.isspace() or _belongs(letter))
    line = " ".join(unicodedata.normalize("NFC", kept).split())
    if not any(unicodedata.category(letter)[0] not in "MZ" for letter in set(line) - _SPELLING):
        raise ValueError("needs at least one visible character")
    if len(line) > longest:
        raise ValueError(f"can be at most {longest} characters long")
    return line


def isolated(name: str) -> str:
    """A name written from right to left would otherwise turn the sentence around it."""
    leftwards = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if leftwards else name


def _belongs(letter: str) -> bool:
    if letter in _BLANK_LETTERS:
        return False
    return letter in _SPELLING or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")


Name = Annotated[str, AfterValidator(partial(clean_text, longest=MAX_NAME))]
