"""The six-character codes of races, challenges and tournaments."""

import secrets
from typing import Annotated

from pydantic import AfterValidator, Field

from samedeal_protocol.links import ALPHABET, LENGTH, LONGEST, is_code, read_code

__all__ = ["ALPHABET", "LENGTH", "Code", "is_code", "new_code", "read_code"]


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


Code = Annotated[str, Field(max_length=LONGEST), AfterValidator(read_code)]
