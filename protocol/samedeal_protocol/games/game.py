"""One player's game: a position, the way back from it, and the two moves of every mode."""

from typing import Literal, NamedTuple, TypeAlias

from samedeal_protocol.cards import Pile
from samedeal_protocol.errors import IllegalMove
from samedeal_protocol.games.position import Move, Position

Undo: TypeAlias = Literal["free", "safe", "off"]
Status: TypeAlias = Literal["playing", "won", "finished"]


class Game(NamedTuple):
    position: Position
    undo: Undo
    before: "Game | None" = None
    """The game as it was before the last move that stands."""
    shown: Pile = ()
    """The hidden cards which that move showed."""
    status: Status = "playing"

    @property
    def can_undo(self) -> bool:
        if self.before is None:
            return False
        return self.undo == "free" or (self.undo == "safe" and not self.shown)

    @property
    def legal(self) -> list[Move]:
        if self.status != "playing":
            return []
        return self.position.legal + (["undo", "finish"] if self.can_undo else ["finish"])

    def play(self, move: Move) -> "Game":
        position, undo, _, _, status = self
        if status != "playing":
            raise IllegalMove("this game has ended")
        if move == "finish":
            return self._replace(status="finished")
        if move == "undo":
            return self.taken_back()
        after = position.play(move)
        return Game(
            after, undo, self, after.shown_since(position), "won" if after.won else "playing"
        )

    def taken_back(self) -> "Game":
        if self.undo == "off":
            raise IllegalMove("undo is off in this race")
        if self.before is None:
            raise IllegalMove("there is no move to undo")
        if not self.can_undo:
            raise IllegalMove("a move that showed a new card cannot be undone in this race")
        return self.before
