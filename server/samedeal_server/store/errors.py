"""How the store fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from samedeal_protocol.errors import ErrorCode, Refusal


class Unavailable(Refusal):
    """The store did not answer, or cannot write. What was asked may have taken effect."""

    def __init__(self, message: str = "the store is out of reach; try again shortly") -> None:
        super().__init__(ErrorCode.UNAVAILABLE, message)


class Full(Unavailable):
    def __init__(
        self, message: str = "the server has no room to store anything just now; nothing is lost"
    ) -> None:
        super().__init__(message)


class CannotStart(Exception):
    """Why a node cannot run, in one line for its operator."""


@contextmanager
def unless_expired() -> Iterator[None]:
    """For a change to something that is named elsewhere, and may have gone since."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != ErrorCode.NOT_FOUND:
            raise


def cause_of(error: BaseException) -> str:
    """For a log. The library's `repr` leaves out what went wrong."""
    cause = error.__cause__ or error
    return f"{type(cause).__name__}: {cause}".removesuffix(": ")
