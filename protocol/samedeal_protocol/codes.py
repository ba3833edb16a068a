"""The six-character codes of races and tournaments."""

import re
import secrets
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without 0, O, 1, I and L, which are mistaken for each other."""
LENGTH = 6

_FILLER = re.compile(r"[\s\-\u2010-\u2015\u2212]")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(text: str) -> str:
    """A code as it is stored, from one typed in any case and with spaces or dashes."""
    if text.isascii() and text.isalnum():
        return text.upper()
    return _FILLER.sub("", unicodedata.normalize("NFKC", text)).upper()


def is_code(text: str) -> bool:
    return len(text) == LENGTH and all(letter in ALPHABET for letter in text)


Code = Annotated[str, Field(max_length=64), AfterValidator(read_code)]
