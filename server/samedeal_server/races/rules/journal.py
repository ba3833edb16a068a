"""A race's journal: one line for each move of each seat, in the order they were stored.

A line also says what its move did, so that scores, ranks and fog follow without the rules.
"""

from typing import Literal, NamedTuple, TypeAlias, cast

from samedeal_protocol.cards import Pile
from samedeal_protocol.games import Move

LEAVE = "leave"
"""Stands where a move would, stops the seat, and is not one of its moves."""

Mark: TypeAlias = Literal["-", "won", "peek"]
"""`peek` is an undo of a move that showed a new card."""


class JournalLine(NamedTuple):
    time: int
    """Milliseconds since the start. The store fills it in."""
    seat: int
    seq: int
    move: Move
    score: int
    mark: Mark = "-"
    shown: Pile = ()
    delay: int = 0
    """The round trip of the mover's line, in milliseconds. It is stored last, after a `+`."""

    @classmethod
    def parse(cls, text: str) -> "JournalLine":
        time, seat, seq, move, score, mark, *shown = text.split(" ")
        delay = int(shown.pop()) if shown and shown[-1][0] == "+" else 0
        return cls(
            int(time), int(seat), int(seq), move, int(score), cast(Mark, mark), tuple(shown), delay
        )

    @property
    def stops(self) -> bool:
        return self.mark == "won" or self.move in ("finish", LEAVE)

    def untimed(self) -> str:
        """The line without the time that starts it."""
        _, seat, seq, move, score, mark, shown, delay = self
        text = f"{seat} {seq} {move} {score} {mark}"
        if shown:
            text = f"{text} {' '.join(shown)}"
        return f"{text} +{delay}" if delay else text

    def at(self, time: int) -> "JournalLine":
        _, seat, seq, move, score, mark, shown, delay = self
        return JournalLine(time, seat, seq, move, score, mark, shown, delay)
