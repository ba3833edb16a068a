"""Refusals, each with the code that goes on the wire and words that a player can read."""

from enum import StrEnum


class ErrorCode(StrEnum):
    BAD_MESSAGE = "bad_message"
    HELLO_FIRST = "hello_first"
    BAD_TOKEN = "bad_token"
    NOT_FOUND = "not_found"
    RACE_FULL = "race_full"
    WRONG_PHASE = "wrong_phase"
    NOT_ALLOWED = "not_allowed"
    ILLEGAL_MOVE = "illegal_move"
    OUT_OF_ORDER = "out_of_order"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    INTERNAL = "internal"


class Refusal(Exception):
    """A request that is not carried out. Only after `unavailable` may it have taken effect."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, str]]:
        return Refusal, (self.code, self.message)


class IllegalMove(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__(ErrorCode.ILLEGAL_MOVE, message)
